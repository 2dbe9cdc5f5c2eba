import { startService } from '@lodewright/service';
import { Module } from '@nestjs/common';
import { AdminModule } from './admin/admin.module.ts';
import { InGameModule } from './in-game/in-game.module.ts';

@Module({ imports: [InGameModule, AdminModule] })
class ConnectorModule {}

startService({ name: 'mc-connector', module: ConnectorModule });
