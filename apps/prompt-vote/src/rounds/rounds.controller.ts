import { getVote, type OutputOf } from '@lodewright/contracts';
import { Handles, SettingsStore } from '@lodewright/service';
import { Controller } from '@nestjs/common';

@Controller()
export class RoundsController {
  constructor(private readonly settings: SettingsStore) {}

  @Handles(getVote)
  status(): OutputOf<typeof getVote> {
    return { enabled: this.settings.current['prompt-vote'].enabled, phase: 'idle' };
  }
}
