import {
  describeTerrain,
  dimensionQuerySchema,
  getTerrainTile,
  groundQuerySchema,
  measureGround,
  type OutputOf,
  terrainTileQuerySchema,
} from '@lodewright/contracts';
import { Bus } from '@lodewright/service';
import { Controller, Res } from '@nestjs/common';
import type { Response } from 'express';
import { type Call, Endpoint, TheCall } from '../http/endpoint.ts';

@Controller()
export class TerrainController {
  constructor(private readonly bus: Bus) {}

  @Endpoint('GET /v1/servers/{server}/terrain', {
    role: 'viewer',
    summary: "Say where a dimension's land is, and where its picture comes from",
    query: dimensionQuerySchema,
    returns: describeTerrain.output,
  })
  getTerrain(
    @TheCall() { server, query }: Call<never, typeof dimensionQuerySchema>,
  ): Promise<OutputOf<typeof describeTerrain>> {
    return this.bus.request(describeTerrain, server, query);
  }

  @Endpoint('GET /v1/servers/{server}/terrain/tile', {
    role: 'viewer',
    summary: 'Draw a square of the land from above, 512 pixels wide',
    query: terrainTileQuerySchema,
    returns: 'image/png',
  })
  async getTerrainTile(
    @TheCall() { server, query }: Call<never, typeof terrainTileQuerySchema>,
    @Res() response: Response,
  ): Promise<void> {
    // A proxy that compresses makes the tag a weak one.
    const known = /^(?:W\/)?"(\w{1,16})"$/.exec(response.req.headers['if-none-match'] ?? '')?.[1];
    const { version, png, isPartial, notes } = await this.bus.request(getTerrainTile, server, { ...query, known });
    response.set({
      etag: `"${version}"`,
      'cache-control': 'private, no-cache',
      'lodewright-tile': JSON.stringify({ partial: isPartial, notes }),
    });
    if (png === undefined) response.status(304).end();
    else response.type('png').end(Buffer.from(png, 'base64'));
  }

  @Endpoint('GET /v1/servers/{server}/terrain/ground', {
    role: 'viewer',
    summary: 'Give the heights of the surface in a rectangle',
    query: groundQuerySchema,
    returns: measureGround.output,
  })
  getGround(
    @TheCall() { server, query }: Call<never, typeof groundQuerySchema>,
  ): Promise<OutputOf<typeof measureGround>> {
    return this.bus.request(measureGround, server, query);
  }
}
