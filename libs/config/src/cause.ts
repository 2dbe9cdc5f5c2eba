const UNKNOWN_AUTHORITY = /^(SELF_SIGNED_CERT_IN_CHAIN|DEPTH_ZERO_SELF_SIGNED_CERT|UNABLE_TO_(VERIFY_LEAF|GET_ISSUER))/;

export function isUnknownAuthority(error: unknown): boolean {
  const { code, cause } = error as NodeJS.ErrnoException;
  return [code, (cause as NodeJS.ErrnoException | undefined)?.code].some((each) =>
    UNKNOWN_AUTHORITY.test(String(each)),
  );
}

/** Why a connection failed, with the fix where the error does not suggest it. */
export function causeOf(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  return isUnknownAuthority(error)
    ? `${message}; if a private authority signed its certificate, set NODE_EXTRA_CA_CERTS to that authority's PEM file`
    : message || String(code);
}
