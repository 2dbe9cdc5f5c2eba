import { type LogEvent, type LogLine, parseLogEvent, parseLogLine } from '@lodewright/minecraft';
import { inBackground } from '@lodewright/service';
import { Injectable, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { join } from 'node:path';
import { Counter } from 'prom-client';
import { Link } from '../config/link.ts';
import { ServerConfig } from '../config/server-config.ts';
import { LogTail } from './log-tail.ts';

export const LOG_PATH = 'logs/latest.log';

const linesRead = new Counter({ name: 'lodewright_server_log_lines_total', help: "Lines read from the server's log" });

/** What the server's log reports from now on. Lines hold addresses and passwords, so none is ever logged. */
@Injectable()
export class ServerLog implements OnApplicationBootstrap, OnApplicationShutdown {
  readonly link = new Link('log');
  private readonly listeners: ((event: LogEvent) => void)[] = [];
  private readonly lineListeners: ((text: string, line: LogLine | undefined) => void)[] = [];
  private tail?: LogTail;

  constructor(private readonly config: ServerConfig) {
    config.onChange(
      ({ directory }) => directory,
      () => inBackground("follow the server's log", this.follow()),
    );
  }

  onApplicationBootstrap(): Promise<void> {
    return this.follow();
  }

  async onApplicationShutdown(): Promise<void> {
    await this.tail?.stop();
  }

  onEvent(listener: (event: LogEvent) => void): void {
    this.listeners.push(listener);
  }

  onLine(listener: (text: string, line: LogLine | undefined) => void): void {
    this.lineListeners.push(listener);
  }

  private async follow(): Promise<void> {
    const { directory } = this.config.settings;
    const previous = this.tail;
    this.tail = directory === undefined ? undefined : this.createTail(directory);
    if (this.tail) this.link.set('connected');
    else if (this.config.isBotAlone) this.link.retire();
    else this.link.set('off', "The log is not read. Set directory to the server's folder to take commands from it.");
    await Promise.all([previous?.stop(), this.tail?.start()]);
  }

  private createTail(directory: string): LogTail {
    return new LogTail({
      path: join(directory, LOG_PATH),
      fallbackEncoding: () => this.config.settings['log-encoding'],
      onLine: (text) => {
        linesRead.inc();
        const line = parseLogLine(text);
        for (const listener of this.lineListeners) listener(text, line);
        const event = line && parseLogEvent(line);
        if (event) for (const listener of this.listeners) listener(event);
      },
      onProblem: (code) => {
        if (code === undefined) this.link.set('connected');
        else if (code === 'ENOENT') this.link.set('connecting', `There is no ${LOG_PATH} yet. Start the server.`);
        else this.link.set('connecting', `${LOG_PATH} cannot be read (${code}). Let Lodewright's user read it.`);
      },
    });
  }
}
