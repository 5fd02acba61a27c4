import { distance } from 'fastest-levenshtein'

/** An answer with its contractions spelled out, its typos mended, and its quotations and emphasis taken away. */
export interface PlainWords {
  /** Words and the marks `.` `,` `:` `/` `?`, each with a space on either side. A quotation is the word `quoted`. */
  text: string
  /** What was typed for a stretch of `text`, in lower case. */
  typed: (start: number, end: number) => string
}

const QUOTATION =
  /```[^]{0,2000}?```|"[^"]{0,400}"|[“„][^“”"]{0,400}[“”"]|«[^«»]{0,400}»|(?<![\p{L}\p{N}])`[^`]{0,400}`|(?<![\p{L}\p{N}])'(?=\S)(?:[^'\n]|(?<=\p{L})'(?=\p{L})){1,200}'(?![\p{L}\p{N}])|^ ?>.*$/gmu
const TOKEN =
  /n\/a\b|100 ?%|[\p{L}\p{N}]+(?:['_-][\p{L}\p{N}]+|\.(?:com|io|js|ts)\b)*|🤷|[.!;\n…]+|\?+|[,()–—-]|[:/|=]/gu

const SPELLINGS: Record<string, string> = {
  'i am': "i'm im iam i'am i'n",
  'i have': "i've ive",
  'i will': "i'll",
  'i would': "i'd",
  'we are': "we're",
  'we have': "we've weve",
  'we will': "we'll",
  'we would': "we'd",
  'you have': "you've youve",
  'you are': "you're youre",
  'you would': "you'd youd",
  'you will': "you'll youll",
  'they are': "they're theyre",
  'they have': "they've theyve",
  'that is': "that's thats",
  'it is': "it's its",
  'what is': "what's whats",
  'there is': "there's theres",
  'whatever is': "whatever's whatevers",
  'one is': "one's",
  about: 'abt',
  'let us': "let's",
  'do not': "don't dont dnt do'nt dont't don'y donot dotn dnot dno't donnt dontt don'r dunt dint odnt",
  'does not': "doesn't doesnt",
  'did not': "didn't didnt",
  'is not': "isn't isnt ain't aint",
  'are not': "aren't arent",
  'was not': "wasn't wasnt",
  'have not': "haven't havent",
  'has not': "hasn't hasnt",
  'can not': "can't cant cannot",
  'could not': "couldn't couldnt",
  'would not': "wouldn't wouldnt",
  'should not': "shouldn't shouldnt",
  'will not': "won't wont",
  'i do not know': 'idk idek idkw idfk idkk idrk iono idunno',
  'do not know': 'dunno duno dno donno dunnoo dontknow',
  'i do not care': 'idc',
  'no idea': 'noidea',
  'not sure': 'notsure unsure uncertain',
  'not technical': 'non-technical nontechnical',
  'up to': 'upto',
  know: 'kno knw kow noe knoe knkw knpw kmow lnow',
  idea: 'ideia idear idee idia idead idra',
  sure: 'shure sur sre shur surr',
  clue: 'clu cloo',
  not: 'nto nt noy',
  you: 'u ya yuo yu',
  your: 'ur yr',
  think: 'thnk thik tink',
  depth: 'dept deph',
  decide: 'deside dicide descide',
  expertise: 'expertice experties expertese',
  technical: 'techy techie tech-savvy technicle',
  whatever: 'watever whatev whatevs',
  maybe: 'mayb mabye mebbe',
  probably: 'prob probs prolly',
}
const SPELLED_OUT = new Map(
  Object.entries(SPELLINGS).flatMap(([plain, typed]) => typed.split(' ').map((word) => [word, plain] as const)),
)

/** Words that change how strongly something is said, and not what. */
const EMPHASIS = new Set(
  'really honestly actually just quite entirely totally completely absolutely truly simply genuinely literally exactly even still frankly seriously also very super fully 100% definitely personally way bit little kinda rly basically currently particularly remotely sadly unfortunately well pretty altogether freaking fucking bloody earthly'.split(
    ' ',
  ),
)
const MENDED =
  'know idea sure clue think area depth defer guess maybe decide whatever technical expertise beyond understand knowledge enough recommend suggest really honestly absolutely probably'.split(
    ' ',
  )
/** Too short to mend anywhere, but after "do not" it can hardly be another word. */
const MISTYPED_KNOW = /(?<= do not )(?!knot|knit|knob)(?:k[a-z]{3}|[jlim]now)(?= )/g
/** From this length on, one wrong letter seldom makes another word. */
const LONG_WORD = 6

function isSwapOf(word: string, meant: string): boolean {
  if (word.length !== meant.length) return false
  const at = Array.from(word).findIndex((letter, index) => letter !== meant[index])
  return word === meant.slice(0, at) + meant.charAt(at + 1) + meant.charAt(at) + meant.slice(at + 2)
}

function isTypoOf(word: string, meant: string): boolean {
  if (Math.abs(word.length - meant.length) > 4) return false
  if (isSwapOf(word, meant) || word.replace(/(.)\1+/g, '$1') === meant) return true
  return meant.length >= LONG_WORD && !word.startsWith(meant) && distance(word, meant) === 1
}

function plainOf(token: string): string {
  if (/^[.!;\n…]/.test(token)) return '.'
  if (token.startsWith('?')) return '?'
  if (/^[,()–—-]/.test(token)) return ','
  if (/^[|=]/.test(token)) return token === '|' ? '/' : ':'
  const word = SPELLED_OUT.get(token) ?? MENDED.find((meant) => isTypoOf(token, meant)) ?? token
  return EMPHASIS.has(word.replace(' %', '%')) ? '' : word
}

/** Trimmed and in lower case, with one kind of apostrophe and of space. */
export function normalised(answer: string): string {
  return answer
    .replace(/[‘’‛ʼ′´]|(?<=\p{L})[`;](?=[tms]\b)/gu, "'")
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Cf}/gu, '')
    .replace(/[^\S\n]+/g, ' ')
    .trim()
}

export function plainWords(answer: string): PlainWords {
  const source = normalised(answer)
    .replace(QUOTATION, ' quoted ')
    .replace(/\b(don|can|haven) t\b/g, "$1't")
    .replace(/\b(you) (?:guys|folks|lot|people|all)\b|\by'?all\b/g, 'you')
  const plainOfToken = new Map<string, string>()
  /** For each character of `text`, the stretch of `source` that it stands for. */
  const origins: [number, number][] = [[0, 0]]
  let text = ' '
  for (const { 0: token, index } of source.matchAll(TOKEN)) {
    const plain = plainOfToken.get(token) ?? plainOf(token)
    plainOfToken.set(token, plain)
    if (plain === '') continue
    text += `${plain} `
    const origin: [number, number] = [index, index + token.length]
    while (origins.length < text.length) origins.push(origin)
  }
  return {
    text: text.replace(MISTYPED_KNOW, (word) => (distance(word, 'know') === 1 ? 'know' : word)),
    typed: (start, end) => source.slice(origins[start]?.[0], origins[end - 1]?.[1]),
  }
}
