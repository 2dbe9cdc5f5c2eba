{{- define "lodewright.hasWorkspace" -}}
{{ if or .Values.workspace.directories .Values.workspace.claudeCode.enabled }}true{{ end }}
{{- end }}

{{/* Everything that runs a service, by component: its values, with `component`, `service`, `natsUser` and `server`. */}}
{{- define "lodewright.workloads" -}}
{{- $all := dict -}}
{{- range $service := list "gateway" "agent-orchestrator" "memory" "prompt-vote" -}}
  {{- $own := dict "component" $service "service" $service "natsUser" $service -}}
  {{- $_ := set $all $service (merge $own (get $.Values.services $service)) -}}
{{- end -}}
{{- if include "lodewright.hasWorkspace" . -}}
  {{- $own := dict "component" "workspace" "service" "agent-orchestrator" "natsUser" "agent-orchestrator" -}}
  {{- $shared := pick (get .Values.services "agent-orchestrator") "env" "envFrom" "volumes" "volumeMounts" "egress" -}}
  {{- $_ := set $all "workspace" (merge $own (deepCopy .Values.services.workspace) $shared) -}}
{{- end -}}
{{- range $id, $server := .Values.servers -}}
  {{- $name := print "mc-connector-" $id -}}
  {{- if and $server.sidecar $server.folder -}}
    {{- fail (printf "servers.%s has both sidecar and folder. A sidecar mounts the game's own volume: remove folder." $id) -}}
  {{- end -}}
  {{- if not (or $server.sidecar (dig "settings" "host" "" $server)) -}}
    {{- fail (printf "Set servers.%s.settings.host to the game's address, or servers.%s.sidecar." $id $id) -}}
  {{- end -}}
  {{- if not (or $server.sidecar $server.folder $server.rconSecret (not (dig "settings" "rcon" "enabled" true $server))) -}}
    {{- fail (printf "servers.%s has no RCON password. Set its rconSecret, or its folder." $id) -}}
  {{- end -}}
  {{- $own := dict "component" $name "service" "mc-connector" "natsUser" $name "server" $id -}}
  {{- $_ := set $own "signsIn" false -}}
  {{- range append (dig "settings" "bots" (list) $server) (dig "settings" "bot" (dict) $server) -}}
    {{- if eq (toString .auth) "microsoft" -}}{{- $_ := set $own "signsIn" true -}}{{- end -}}
  {{- end -}}
  {{- $_ := set $own "hasDataFolder" (or $own.signsIn (not (empty $server.snapshotsSize)) (eq (toString $server.schematics) "true")) -}}
  {{- $_ := set $all $name (mergeOverwrite (deepCopy (get $.Values.services "mc-connector")) (deepCopy $server) $own) -}}
{{- end -}}
{{ toYaml $all }}
{{- end }}

{{/* lodewright.yml, the same for every service. */}}
{{- define "lodewright.settings" -}}
{{- $settings := deepCopy .Values.settings -}}
{{- $servers := dict -}}
{{- range $id, $server := .Values.servers -}}
  {{- $own := deepCopy ($server.settings | default dict) -}}
  {{- if or $server.folder $server.sidecar }}{{ $_ := set $own "directory" (print "/minecraft/" $id) }}{{ end -}}
  {{- $_ := set $servers $id $own -}}
{{- end -}}
{{- $directories := list -}}
{{- range $name, $_ := .Values.workspace.directories }}{{ $directories = append $directories (print "/workspace/" $name) }}{{ end -}}
{{- $name := print (include "lodewright.name" .) "-gateway" -}}
{{- $host := include "lodewright.host" (list . "gateway") -}}
{{- $hosts := list $name (print $name "." .Release.Namespace) $host (print $host ".cluster.local") -}}
{{- if .Values.ingress.enabled }}{{ $hosts = append $hosts .Values.ingress.host }}{{ end -}}
{{- $hosts = concat $hosts (dig "gateway" "allowed-hosts" list $settings) -}}
{{- $gateway := merge (dict "host" "0.0.0.0" "port" 7420 "allowed-hosts" $hosts) ($settings.gateway | default dict) -}}
{{- $health := dict "host" "0.0.0.0" "port" 7421 -}}
{{- $ours := dict "servers" $servers "directories" $directories "gateway" $gateway "health" $health "reload-on-change" true -}}
{{- range $key, $value := $ours }}{{ $_ := set $settings $key $value }}{{ end -}}
{{- if not .Values.workspace.claudeCode.enabled -}}
  {{- $_ := set $settings "claude-code" (set (get $settings "claude-code" | default dict) "allow-install" false) -}}
{{- end -}}
{{/* JSON is YAML, and unlike toYaml it never writes a large number with an exponent. */ -}}
{{ toPrettyJson $settings }}
{{- end }}
