import type { ReactNode } from 'react';

/** Null is every server. */
export function serversIn(fields: FormData): FormDataEntryValue[] | null {
  const servers = fields.getAll('servers');
  return servers.length > 0 ? servers : null;
}

export function ServerChoice({ servers }: { servers: string[] }): ReactNode {
  return (
    <fieldset>
      <legend>Limit it to these servers</legend>
      {servers.map((id) => (
        <label key={id} className="check">
          <input type="checkbox" name="servers" value={id} /> {id}
        </label>
      ))}
    </fieldset>
  );
}
