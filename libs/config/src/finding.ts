/** One line of `lodewright doctor`. It holds no secret. */
export interface Finding {
  check: string;
  /** The Minecraft server that it concerns. */
  server?: string;
  status: 'ok' | 'warning' | 'fault';
  message: string;
  /** Lines to paste, where the fix has some. */
  paste?: string;
}

const finding =
  (status: Finding['status']) =>
  (check: string, message: string, paste?: string): Finding => ({ check, status, message, paste });

export const [ok, warning, fault] = [finding('ok'), finding('warning'), finding('fault')];
