import type { Corpus } from '@/lib/repo/index/corpus'
import { phraseKey, wordKey } from '@/lib/repo/text/term-keys'
import { stemOf } from '@/lib/text/index-terms'

/** Ways to say one thing. People and code often choose differently. */
const EQUIVALENTS = [
  'login, sign in, log in, log on',
  'logout, sign out, log out',
  'signup, sign up, registration',
  'rate limit, throttle',
  'totp, two factor, 2fa, mfa',
  'shortcut, hotkey, keybinding',
  'dialog, modal, popup',
  'settings, preferences',
  'image, picture, photo',
  'avatar, profile picture',
  'cart, basket',
  'directory, folder',
  'i18n, internationalization, internationalisation',
  'color, colour',
  'license, licence',
  'organization, organisation',
  'authorization, authorisation',
  'favorite, favourite',
  'center, centre',
  'catalog, catalogue',
].map((line) =>
  line.split(', ').map((wording) => {
    const words = wording.split(' ')
    const spelled = words.map((word) => `${word}(?:s|ing|ed|ging|ged)?`).join('[ -]')
    return { wording, words, pattern: new RegExp(`(?<![\\w./\`])${spelled}(?![\\w/(]|\\.\\w)`, 'gi') }
  }),
)

/** Another wording is taken only if the source uses it this many times as widely. */
const CLEAR_PREFERENCE = 4

function sourceFilesWith({ content, isSource }: Corpus, words: readonly string[]): number {
  const [first = 0, second] = words.map((word) => wordKey(stemOf(word)))
  const keys = [wordKey(stemOf(words.join(''))), ...(second === undefined ? [] : [phraseKey(first, second)])]
  return Math.max(...keys.map((key) => content.lookUp(key).items.reduce((sum, file) => sum + (isSource[file] ?? 0), 0)))
}

/** The request in the repository's own words: "sign-in" becomes "login" where the code says that. */
export function inLocalWording(corpus: Corpus, request: string): string {
  let text = request
  for (const group of EQUIVALENTS) {
    if (group.every(({ pattern }) => text.search(pattern) < 0)) continue
    const counted = group.map((entry) => ({ ...entry, files: sourceFilesWith(corpus, entry.words) }))
    const usual = counted.reduce((best, entry) => (entry.files > best.files ? entry : best))
    for (const { pattern, files, words } of counted) {
      // A single word that the source has at all may mean something of its own there.
      const isForeign = words.length > 1 ? files * CLEAR_PREFERENCE < usual.files : files === 0 && usual.files > 0
      if (isForeign) text = text.replace(pattern, usual.wording)
    }
  }
  return text
}
