import type { ModelSettings } from '@lodewright/config';
import { Failure } from '@lodewright/contracts';
import { SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import type { Conversation, ConversationOptions } from './conversation.ts';
import { startConversation } from './providers.ts';

const keyOf = (model: ModelSettings): string => process.env[model['api-key-env']]?.trim() ?? '';

@Injectable()
export class Models {
  constructor(private readonly settings: SettingsStore) {}

  hasKey(role: ModelSettings['role']): boolean {
    const model = this.settings.current.models[role];
    return !model.needsKey || keyOf(model) !== '';
  }

  async start(role: ModelSettings['role'], options: ConversationOptions): Promise<Conversation> {
    const model = this.settings.current.models[role];
    if (this.hasKey(role)) return startConversation(model, keyOf(model), options);
    const variable = model['api-key-env'];
    throw new Failure('no_model_key', `No model key is set. Set the variable ${variable}, then restart Lodewright.`);
  }
}
