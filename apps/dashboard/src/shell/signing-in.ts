import { isTransient, pause, Problem, rest, signIn } from '../gateway/rest.ts';

const CODE = /#code=([\w-]{1,200})/;
const RETRY_MS = 3_000;

export const codeIn = (text: string): string | undefined => CODE.exec(text)?.[1];

/** While the tab is open, this goes on until the gateway has heard it. */
async function end(token: string): Promise<void> {
  while (await rest('POST', '/sign-out', { token, keepalive: true }).then(() => false, isTransient))
    await pause(RETRY_MS);
}

/** A browser has one sign-in. One that it merely forgot would stay good for days. */
function replaceSignIn(next: string | null): void {
  const before = signIn.get();
  signIn.set(next);
  if (before) void end(before);
}

export async function redeem(code: string): Promise<void> {
  replaceSignIn((await rest<{ token: string }>('POST', '/sign-in', { body: { code }, token: null })).token);
}

/** Takes a link or a token. A token is swapped for a sign-in, and is not kept. */
export async function signInWith(pasted: string): Promise<void> {
  const code = codeIn(pasted);
  if (code) return redeem(code);
  const token = pasted.trim().replace(/^["']|["'],?$/g, '');
  if (!/^[\x21-\x7e]{1,512}$/.test(token))
    throw new Problem('That is no token. A token is one word, and most start with lw_.', 400);
  await redeem((await rest<{ code: string }>('POST', '/sign-in/links', { token })).code);
}

export const signOut = (): void => replaceSignIn(null);
