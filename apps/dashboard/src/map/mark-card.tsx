import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Ago } from '../parts/clock.tsx';
import { Panel } from '../parts/panel.tsx';
import { Untrusted } from '../parts/player-text.tsx';
import { position, visible } from '../parts/wording.ts';
import { dimensionName } from './address.ts';
import { type Box, type LayerName, LAYERS, type Mark } from './marks.ts';

export function Swatch({ layer }: { layer: LayerName }): ReactNode {
  return <i className="swatch" style={{ background: LAYERS[layer].colour }} />;
}

export function MarkTitle({ mark: { title, isPlayerText } }: { mark: Mark }): ReactNode {
  return isPlayerText ? <Untrusted>{title}</Untrusted> : visible(title);
}

/** What was clicked or found. */
export function MarkCard(props: { mark: Mark; onBox?: (box: Box) => void; onClose: () => void }): ReactNode {
  const { layer, box, point, dimension, detail, at, link } = props.mark;
  return (
    <Panel
      title={layer === 'areas' && box ? 'Area' : LAYERS[layer].noun}
      tools={
        <button className="icon" aria-label="Close" onClick={props.onClose}>
          <X />
        </button>
      }
    >
      <b>
        <MarkTitle mark={props.mark} />
      </b>
      <p className="facts">
        <span>
          {box ? `${position(box.from)} to ${position(box.to)}` : position(point)} in {dimensionName(dimension)}
        </span>
        {detail && <span>{detail}</span>}
        {at && <Ago at={at} />}
      </p>
      {(link ?? box) && (
        <div className="row">
          {box && props.onBox && <button onClick={() => props.onBox?.(box)}>Use its box</button>}
          {link && <a href={link.href}>{link.words}</a>}
        </div>
      )}
    </Panel>
  );
}
