import { Module } from '@nestjs/common';
import { Models } from './models.ts';

@Module({ providers: [Models], exports: [Models] })
export class ModelsModule {}
