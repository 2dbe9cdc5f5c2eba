const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1?\d?\d)`;
// Not where it is the version in `v1.2.3.4` or `plugin-1.2.3.4.jar`.
const IPV4 = new RegExp(String.raw`(?<![\w.])${OCTET}(?:\.${OCTET}){3}(?!\w|\.\d|\.jar)`, 'g');
const IPV6 =
  /(?<![\w:])(?:(?:[\da-f]{1,4}:){7}[\da-f]{1,4}|(?:[\da-f]{1,4}(?::[\da-f]{1,4}){0,6})?::[\da-f]{1,4}(?::[\da-f]{1,4}){0,6})(?:%\w+)?(?!\w)/gi;
const NAMED_SECRET =
  /((?:pass(?:word|wd|phrase)?|pwd|secret|token|api[-_]?key|authorization)["']?\s{0,3}[=:]\s{0,3})(?:"[^"]*"|'[^']*'|(?:Bearer |Basic |Bot )?[^\s&]+)/gi;
const URL_LOGIN = /(:\/\/)[^\s/:@]*:[^\s/]*@/g;
const WEBHOOK = /(\/api\/webhooks\/)\S+/g;
const LOGIN_COMMAND =
  /((?:^|[\s"'])\/|command "|Command exception: )((?:\w+:)?(?:login|log|l|register|reg|unregister|changepass(?:word)?|cp|auth|authme|2fa|totp)) .*/gi;

/** One line of a log without its IP addresses and passwords. */
export function scrub(line: string): string {
  return line
    .replace(LOGIN_COMMAND, '$1$2 [secret]')
    .replace(URL_LOGIN, '$1[secret]@')
    .replace(WEBHOOK, '$1[secret]')
    .replace(NAMED_SECRET, '$1[secret]')
    .replace(IPV4, '[address]')
    .replace(IPV6, '[address]');
}
