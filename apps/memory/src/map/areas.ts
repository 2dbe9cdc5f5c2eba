import { type Area, type InputOf, listAreas, MAX_AREA_SIDE, type OutputOf } from '@lodewright/contracts';
import { Handles } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { authorshipOf } from '../authorship.ts';
import { Database } from '../database.ts';

const PAGE = 1_000;

type Point = Area['min'];
interface Corners {
  from: Point;
  to: Point;
  dimension: string;
  owner?: string;
}

function corner({ from, to }: Corners, pick: (a: number, b: number) => number): Point {
  const axis = (name: keyof Point): number => Math.floor(pick(from[name], to[name]));
  return { x: axis('x'), y: axis('y'), z: axis('z') };
}

@Injectable()
export class Areas {
  constructor(private readonly db: Database) {}

  @Handles(listAreas)
  async list({ worldId, after }: InputOf<typeof listAreas>): Promise<OutputOf<typeof listAreas>> {
    const rows = await this.db.memory.findMany({
      where: {
        worldId,
        shelf: 'named',
        id: { gt: after },
        value: { path: ['location', 'from', 'x'], gte: -Number.MAX_SAFE_INTEGER },
      },
      orderBy: { id: 'asc' },
      take: PAGE,
    });
    const areas = rows.map((row): Area => {
      const { location } = row.value as unknown as { location: Corners };
      const bounds = {
        dimension: location.dimension,
        min: corner(location, Math.min),
        max: corner(location, Math.max),
      };
      return { id: row.id, name: row.title, ...authorshipOf(row), holder: location.owner, ...bounds };
    });
    // Before areas had a limit, a vote winner could claim the whole world.
    const counts = ({ owner, min, max }: Area): boolean =>
      owner.role !== 'vote-winner' || Math.max(max.x - min.x, max.z - min.z) <= MAX_AREA_SIDE;
    return { areas: areas.filter(counts), next: rows[PAGE - 1]?.id ?? null };
  }
}
