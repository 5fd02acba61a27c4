/** What stands in a secret's place. */
export const MASK = '[secret]'

const SECRET_PATHS = [
  /(?:^|\/)\.env(?:rc)?(?:[.-][^/]*)?$/i,
  /\.(?:env|pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|asc|tfvars|tfstate|ovpn)(?:\.(?:json|backup|bak|old|local))?$/i,
  /(?:^|\/)(?:\.(?:npmrc|pypirc|netrc|pgpass|htpasswd|git-credentials|dockercfg|s3cfg|dev\.vars|docker\/config\.json|kube\/config)|kubeconfig|id_(?:rsa|dsa|ecdsa|ed25519))$/i,
  /(?:^|\/)(?:\.ssh|\.aws|\.gnupg|\.secrets)\//i,
  // A folder of that name may as well hold the code that handles them.
  /(?:^|\/)secrets\/(?:.*\/)?[^/.]+(?:\.(?:json|ya?ml|toml|ini|txt))?$/i,
  /(?:secrets?|credentials?|(?:^|\/)password(?:s|(?=\.txt))|service[-_]?account)(?:[-_.][\w.-]{1,80})?\.(?:json|ya?ml|toml|ini|cfg|conf|properties|xml|txt|csv)$/i,
  /(?:^|\/)\.?(?:secrets?|credentials?)$/i,
]
/** These name secrets without holding any. Their lines are still masked. */
const ABOUT_SECRETS =
  /[.-](?:example|sample|template|dist)(?:\.\w+)?$|(?:^|\/)(?:locales?|i18n|translations?|\.github\/workflows)\/.*\.(?:json|ya?ml)$|\.(?:[cm]?[jt]s|md)$/i

const NAME = String.raw`(?:pass(?:word|wd|phrase)|_pass|_pwd|secret|token|(?:api|access|private|secret|signing|encryption|master|account|auth|license)[-_]?key)(?:_base)?`
const GETS = String.raw`["']?\]?(?: ?: ?str(?:ing)?)?[ \t]{0,40}(?::=|=>|[:=])[ \t]{0,40}`
/** What stands before a default: `process.env.KEY ?? `, `os.getenv("KEY", ` or the like. */
const FALLS_BACK = String.raw`[\w.$[\]()"']{0,60}(?: (?:\?\?|\|\||\?:|or) |(?<=\(["']\w{1,60}["']), ?)`
/** A look-up, a placeholder, a version or the mask itself. */
const NO_LITERAL = String.raw`(?![$<{%[]|[~^]?\d{1,3}\.\d{1,3}\.\d)`

/** The first group of each is what leads up to the secret, and stays. */
const SECRET_TEXTS = [
  /()\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
  /()\b(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|sk-|[sr]k_(?:live|test)_|whsec_|npm_|pypi-|hf_|gp_|AIza|SG\.)(?=[\w.-]{0,60}\d)[\w-]{20}[\w.+/=-]*/g,
  /()\beyJ[\w-]{10,500}\.eyJ[\w.-]{10,}/g,
  /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]{20,}/g,
  /(:\/\/[^\s:/@]{0,100}:)(?!\[)[^\s/@${<]{3,200}(?=@)/g,
  /(\b(?:Bearer|Basic) )(?=[\w.+/=-]{0,200}\d)[\w.+/=-]{20,}/g,
  // In code, a literal is told from a label by a digit, or by its length.
  new RegExp(
    String.raw`(${NAME}(?:${GETS}|(?:${GETS})?${FALLS_BACK}|" value=)b?["'\x60])${NO_LITERAL}(?=[^\s"'\x60]{0,200}\d|[a-z+/]{24})[^\s"'\x60]{8,}`,
    'gi',
  ),
  new RegExp(String.raw`(${NAME}${GETS})(?=\S{0,200}\d)[\w+/=!@#%-]{8,500}(?=[ \t]*(?: #.*)?\r?$)`, 'gim'),
  // A setting in capitals is one whatever its value looks like.
  new RegExp(String.raw`(${NAME.toUpperCase()}${GETS}b?["'])${NO_LITERAL}(?![A-Z_]+["'])[^\s"']{6,}`, 'g'),
  new RegExp(
    String.raw`(${NAME.toUpperCase()}(?:=|: ))${NO_LITERAL}(?!(?:string|number|boolean|false|undefined|(?:process|os)\.\S{1,100})\s)[^\s"'(),;]{5,500}(?=["']?[ \t]*(?: #.*|\\)?\r?$)`,
    'gm',
  ),
  // A YAML block has its value on the next line.
  new RegExp(String.raw`(${NAME}: [|>][+-]?\r?\n[ \t]{1,40})${NO_LITERAL}\S{8,500}(?=\r?$)`, 'gim'),
  /(\b(?:mysql|mariadb)(?:dump|admin)? [^\n|;&]{0,200}?(?<= )-p["']?)(?![$<{["'])[^\s"']{3,}/g,
  new RegExp(String.raw`( --[a-z-]{0,30}${NAME}[ =])${NO_LITERAL}(?=\S{0,200}\d)[\w+/=!@#%.-]{8,500}`, 'gi'),
  /(; ?(?:Password|Pwd|AccountKey|SharedAccessKey)=)(?![$<{[])[^\s;"']{3,}/gi,
  /(<(?:password|secret|token|apikey)>)(?![$[])[^\s<]{3,}(?=<\/)/gi,
  // A line of a key's body, for an excerpt that starts below the key's first line.
  /^([ \t"']{0,40})(?=[^\n]{0,63}[a-z])(?=[^\n]{0,63}[A-Z])(?=[^\n]{0,63}\d)[A-Za-z\d+/]{64,76}(?=(?:\\n)?["' +,]{0,5}\r?$)/gm,
]
/** With a body, so that code which only looks for the heading is left alone. */
const KEY_BLOCK =
  /(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----)(?=(?:\\[rn]|[\s"'+,])+(?:[\w+/]{16}|[\w-]+: ))([^]*?)(?=-----END |$)/g

/** Whether a file's name says that it holds secrets. Such a file is listed, but never read. */
export function isSecretPath(path: string): boolean {
  return SECRET_PATHS.some((pattern) => pattern.test(path)) && !ABOUT_SECRETS.test(path)
}

/** The text with the same lines, and the mask for each value that looks like a secret. */
export function maskSecrets(text: string): string {
  return SECRET_TEXTS.reduce(
    (masked, pattern) => masked.replace(pattern, `$1${MASK}`),
    text.replace(KEY_BLOCK, (_, heading: string, body: string) => heading + body.replace(/\S.*/g, MASK)),
  )
}

/** Whether a text holds a secret, or did before it was masked. */
export function holdsSecret(text: string): boolean {
  return maskSecrets(text).includes(MASK)
}

/** Lines of a file as they may be shown. */
export function maskLines(path: string, lines: readonly string[]): string[] {
  if (lines.length === 0 || isSecretPath(path)) return lines.map(() => MASK)
  return maskSecrets(lines.join('\n')).split('\n')
}
