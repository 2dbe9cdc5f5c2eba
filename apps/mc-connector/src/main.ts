import { startService } from '@lodewright/service';
import { InGameModule } from './in-game/in-game.module.ts';

startService({ name: 'mc-connector', module: InGameModule });
