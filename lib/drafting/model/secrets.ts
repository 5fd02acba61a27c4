const SECRET_PATHS = [
  /(?:^|\/)\.env(?:rc)?(?:\.[^/]*)?$/i,
  /\.(?:env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|asc|tfvars|tfstate|ovpn)(?:\.(?:json|backup|bak))?$/i,
  /(?:^|\/)(?:\.(?:npmrc|pypirc|netrc|pgpass|htpasswd|git-credentials|dockercfg)|kubeconfig|id_(?:rsa|dsa|ecdsa|ed25519))$/i,
  /(?:^|\/)(?:\.ssh|\.aws|\.gnupg|\.?secrets)\//i,
  /(?:secrets?|credentials?|passwords?|service[-_]?account)(?:[-_.]\w{1,20})?\.(?:json|ya?ml|toml|ini|cfg|conf|properties|xml|txt|csv)$/i,
  /(?:^|\/)\.?(?:secrets?|credentials?)$/i,
]

const KEY_BLOCK = /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[^]*?(?:-----END [A-Z ]{0,40}-----|$)/g
const SECRET_NAME = String.raw`(?:password|passwd|secret|token|(?:api|access|private|secret)[-_]?key)["']?\s{0,5}(?::=|=>|[:=])\s{0,5}`
const SECRET_TEXTS = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY/,
  /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/,
  /\b(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|sk-|[sr]k_live_|whsec_|npm_|gp_|AIza)(?=[\w-]{0,60}\d)[\w-]{20}/,
  /\beyJ[\w-]{10,500}\.eyJ[\w-]{10}/,
  /:\/\/[^\s:/@]{0,100}:[^\s/@${<]{3,200}@/,
  // A literal, and not a name or a look-up: quoted or alone on its line, and with a digit in it.
  new RegExp(String.raw`${SECRET_NAME}["'](?=[^\s"']{0,200}\d)[^\s"'$<{][^\s"']{7}`, 'i'),
  new RegExp(String.raw`${SECRET_NAME}(?=\S{0,200}\d)[\w+/=!@#%-]{8,200}\r?$`, 'im'),
]

export function isSecretPath(path: string): boolean {
  return SECRET_PATHS.some((pattern) => pattern.test(path))
}

export function holdsSecret(text: string): boolean {
  return SECRET_TEXTS.some((pattern) => pattern.test(text))
}

export const LEFT_OUT = '[left out: it looks like a secret]'

export function withoutSecrets(text: string): string {
  return text
    .replace(KEY_BLOCK, LEFT_OUT)
    .split('\n')
    .map((line) => (holdsSecret(line) ? LEFT_OUT : line))
    .join('\n')
}
