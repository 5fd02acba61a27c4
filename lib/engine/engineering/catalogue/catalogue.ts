import { cuesIn } from '@/lib/engine/engineering/cues'
import { BUILDING_OPTIONS } from './building'
import type { Option } from './option'
import { RUNNING_OPTIONS } from './running'

export const CATALOGUE: Option[] = [...BUILDING_OPTIONS, ...RUNNING_OPTIONS]

export const LANGUAGE_OF: Partial<Record<string, string>> = {
  'Next.js': 'TypeScript',
  Supabase: 'TypeScript',
  Firebase: 'TypeScript',
  Django: 'Python',
  FastAPI: 'Python',
  Flask: 'Python',
  Rails: 'Ruby',
  Laravel: 'PHP',
  'Spring Boot': 'Java',
  'ASP.NET Core': 'C#',
}

/** Names that are everyday words too, and so count only with their capital. */
const EVERYDAY =
  /^(?:Render|Railway|Rails|React|Flask|Clerk|Devise|Celery|Resend|Jest|Flutter|Angular|Postmark|Playwright|Cypress|Ruby|Java)$/

/** A technology that someone named. */
export interface Mention {
  /** Null for a programming language. */
  option: Option | null
  words: string
  /** Whether the words are a product's name rather than the option's. */
  isBrand: boolean
  avoided: boolean
}

function named(sentence: string, option: Option | null, name: string): Mention[] {
  const source = String.raw`\b${name.replace('.', '\\.?')}(?!\w| Native)`
  return cuesIn(sentence, new RegExp(source, EVERYDAY.test(name) ? '' : 'i')).map(({ denied }) => ({
    option,
    words: name,
    isBrand: true,
    avoided: denied,
  }))
}

export function mentionsIn(sentence: string): Mention[] {
  return [
    ...CATALOGUE.flatMap((option) => [
      ...(option.words ? cuesIn(sentence, option.words) : []).map(({ words, denied }) => ({
        option,
        words,
        isBrand: false,
        avoided: denied,
      })),
      ...(option.brands ?? []).flatMap((brand) => named(sentence, option, brand)),
    ]),
    ...[...new Set(Object.values(LANGUAGE_OF))].flatMap((language) => named(sentence, null, language ?? '')),
  ]
}
