import { type Field, fieldsIn, haveSameValue, itemsIn, named, textOf } from '../nbt/raw-fields.ts';
import { WorldError } from '../regions/world-error.ts';
import { type Paint, paintOf, type Tint, tintOf } from './map-colours.ts';
import { Paletted } from './paletted.ts';

export const TOO_OLD =
  'Land that has not been saved since before 1.13 is left out. Go there once, and the server upgrades it.';

const AIR = paintOf('air');
const PLAIN = tintOf('plains');
const isVisible = (paint = AIR): boolean => paint.look !== 'clear';

function idsIn(palette: Field | undefined): string[] {
  return itemsIn(palette).map((entry) => {
    const id = textOf(named(entry, 'Name') ?? named(entry, 'id') ?? named(entry, ''));
    if (id === undefined) throw new RangeError('A palette has an entry with no id');
    return id;
  });
}

/** A byte, or an int in some versions. Either way its last byte has it. */
function numberOf(section: Field[]): number {
  const y = named(section, 'Y');
  if (!y) throw new RangeError('A section has no height');
  return y.bytes.readInt8(y.end - 1);
}

/** A chunk's sections, each read when it is first needed. Most lie too deep for that. A column is z * 16 + x. */
export class ChunkSections {
  readonly lowest: number;
  /** Nothing above it is visible. */
  readonly highest: number;
  private readonly fields: (Field[] | undefined)[];
  private readonly blocks: (Paletted<Paint> | undefined)[];
  private readonly biomes: (Paletted<Tint> | undefined)[];

  /** Throws a RangeError or a WorldError. */
  constructor(list: Field | undefined) {
    const sections = itemsIn(list);
    if (sections[0] && named(sections[0], 'Blocks')) throw new WorldError(TOO_OLD);
    // The sections just above and below the world hold only light.
    const filled = sections.filter((fields) => named(fields, 'block_states') ?? named(fields, 'Palette'));
    const numbers = filled.map(numberOf);
    const first = Math.min(0, ...numbers);
    const length = Math.max(0, ...numbers) - first + 1;
    this.fields = new Array<Field[] | undefined>(length);
    this.blocks = new Array<Paletted<Paint> | undefined>(length);
    this.biomes = new Array<Paletted<Tint> | undefined>(length);
    filled.forEach((fields, index) => (this.fields[(numbers[index] ?? 0) - first] = fields));
    this.lowest = first * 16;
    this.highest = this.lowest + this.lastVisibleLayer();
  }

  paintAt(column: number, y: number): Paint {
    const section = (y - this.lowest) >> 4;
    return (this.blocks[section] ?? this.readBlocks(section)).at(((y & 15) << 8) | column) ?? AIR;
  }

  tintAt(column: number, y: number): Tint {
    const section = (y - this.lowest) >> 4;
    const biomes = this.biomes[section] ?? this.readBiomes(section);
    return biomes.at(((y & 12) << 2) | ((column >> 4) & 12) | ((column & 15) >> 2)) ?? PLAIN;
  }

  private lastVisibleLayer(): number {
    let sky: Field | undefined;
    for (let section = this.fields.length - 1; section >= 0; section--) {
      const states = named(this.fields[section] ?? [], 'block_states');
      if (states && sky && haveSameValue(states, sky)) continue;
      const index = this.readBlocks(section).findLast(isVisible);
      if (index >= 0) return section * 16 + (index >> 8);
      sky = states;
    }
    return -1;
  }

  private readBlocks(section: number): Paletted<Paint> {
    const outer = this.fields[section] ?? [];
    const inner = fieldsIn(named(outer, 'block_states'));
    // Before 1.18 the palette lay in the section itself.
    const palette = idsIn(named(inner, 'palette') ?? named(outer, 'Palette')).map(paintOf);
    return (this.blocks[section] = new Paletted(palette, named(inner, 'data') ?? named(outer, 'BlockStates'), 4, 4096));
  }

  private readBiomes(section: number): Paletted<Tint> {
    const fields = fieldsIn(named(this.fields[section] ?? [], 'biomes'));
    return (this.biomes[section] = new Paletted(
      idsIn(named(fields, 'palette')).map(tintOf),
      named(fields, 'data'),
      1,
      64,
    ));
  }
}
