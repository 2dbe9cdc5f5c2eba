import { post, Problem, rest, signIn } from '../gateway/rest.ts';

const CODE = /#code=([\w-]{1,200})/;

export const codeIn = (text: string): string | undefined => CODE.exec(text)?.[1];

export async function redeem(code: string): Promise<void> {
  signIn.set((await rest<{ token: string }>('POST', '/sign-in', { body: { code }, token: null })).token);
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

export async function signOut(): Promise<void> {
  // With the gateway down, this browser still forgets.
  await post('/sign-out').catch(() => undefined);
  signIn.set(null);
}
