import type { Page, SchematicFile } from '@lodewright/contracts';
import type { ReactNode } from 'react';
import { usePaged } from '../gateway/reading.ts';
import { post, withQuery } from '../gateway/rest.ts';
import { Form } from '../parts/action.tsx';
import { Panel } from '../parts/panel.tsx';
import { SearchBox } from '../parts/search-box.tsx';
import { useSettled } from '../parts/settled.ts';
import { Empty, Listing } from '../parts/states.tsx';
import { visible } from '../parts/wording.ts';
import { useFilter } from '../route.ts';
import { useSession } from '../session.ts';
import { SchematicCard } from './schematic-card.tsx';

const MAX_BYTES = 16 * 1024 * 1024;

function Upload({ folder }: { folder: string }): ReactNode {
  const upload = async (fields: FormData, form: HTMLFormElement): Promise<void> => {
    const faults: string[] = [];
    for (const file of fields.getAll('files').filter((each) => each instanceof File)) {
      const path = withQuery(`${folder}/${encodeURIComponent(file.name)}`, { overwrite: fields.has('overwrite') });
      const sent =
        file.size > MAX_BYTES ? Promise.reject(new Error('It is over 16 MB. Save it in parts.')) : post(path, file);
      await sent.catch((error: Error) => faults.push(`${visible(file.name)}: ${error.message}`));
    }
    if (faults.length > 0) throw new Error(faults.join(' '));
    form.reset();
  };
  return (
    <Panel title="Upload">
      <Form
        run={upload}
        submit="Upload"
        beside={
          <label className="check grow">
            <input type="checkbox" name="overwrite" /> Overwrite files of the same name
          </label>
        }
      >
        <input
          type="file"
          name="files"
          aria-label="Schematic files"
          accept=".schem,.schematic,.litematic,.nbt"
          multiple
          required
        />
        <p className="soft">
          WorldEdit, Litematica, structure block and MCEdit files, of up to 16 MB. Then ask in the game:{' '}
          <code>!agent paste the viking house here</code>
        </p>
      </Form>
    </Panel>
  );
}

export function SchematicsPage(): ReactNode {
  const { server, isOperator } = useSession();
  const [search, setSearch] = useFilter('search');
  const folder = `/servers/${server}/schematics`;
  const paged = usePaged<Page<SchematicFile>>(withQuery(folder, { limit: 12, search: useSettled(search) }));
  return (
    <div className="stack wide">
      {isOperator && <Upload folder={folder} />}
      <Panel
        title="Files"
        tools={
          <SearchBox
            label="Search"

            value={search}
            onChange={setSearch}
          />
        }
      >
        <Listing
          paged={paged}
          empty={
            <Empty title={search ? 'No file has that name' : 'No schematics yet'}>
              Files in the data folder's schematics folder show here.
            </Empty>
          }
        >
          {(files) => (
            <ul className="schematics">
              {files.map((file) => (
                <SchematicCard key={file.name} file={file} path={`${folder}/${encodeURIComponent(file.name)}`} />
              ))}
            </ul>
          )}
        </Listing>
      </Panel>
    </div>
  );
}
