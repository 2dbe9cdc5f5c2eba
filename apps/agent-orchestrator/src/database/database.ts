import { Postgres } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { PrismaClient } from '../generated/client.ts';

@Injectable()
export class Database extends PrismaClient {
  constructor(postgres: Postgres) {
    super(postgres.prismaOptions);
  }
}
