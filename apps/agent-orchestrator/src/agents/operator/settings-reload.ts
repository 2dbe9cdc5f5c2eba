import { type Settings, SettingsError } from '@lodewright/config';
import {
  Failure,
  type OutputOf,
  PLATFORM,
  type ReloadReport,
  reloadReportSchema,
  reloadSettings,
  SERVICE_NAMES,
  settingsChanged,
} from '@lodewright/contracts';
import { Bus, Handles, SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';

const WAIT_MS = 3_000;

@Injectable()
export class SettingsReload {
  constructor(
    private readonly settings: SettingsStore,
    private readonly bus: Bus,
  ) {}

  @Handles(reloadSettings)
  async reload(): Promise<OutputOf<typeof reloadSettings>> {
    const next = this.checkedSettings();
    // A server that the file adds has no connector yet, and one that it drops need not answer.
    const servers = Object.keys(this.settings.current.servers).filter((id) => id in next.servers);
    let silent: Pick<ReloadReport, 'service' | 'server'>[] = SERVICE_NAMES.flatMap((service) =>
      (service === 'mc-connector' ? servers : [null]).map((server) => ({ service, server })),
    );
    const services: ReloadReport[] = [];
    for await (const answer of this.bus.survey(settingsChanged, PLATFORM, {}, WAIT_MS)) {
      const report = reloadReportSchema.safeParse(answer).data;
      if (!report) continue;
      services.push(report);
      silent = silent.filter(({ service, server }) => service !== report.service || server !== report.server);
      if (silent.length === 0) break;
    }
    // Not even this service heard it, so the question was lost while NATS was away.
    if (services.length === 0) throw new Failure('unavailable', 'Nothing was reloaded, since NATS is away. Try again.');
    const message = 'It did not answer. It will read the new settings when it starts.';
    return { services: [...services, ...silent.map((service) => ({ ...service, applied: false, message }))] };
  }

  private checkedSettings(): Settings {
    try {
      return this.settings.check();
    } catch (error) {
      if (!(error instanceof SettingsError)) throw error;
      throw new Failure('invalid_input', `The old settings stay in force.\n${error.message}`);
    }
  }
}
