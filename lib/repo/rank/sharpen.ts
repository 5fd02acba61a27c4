import { folderOf } from '@/lib/text/paths'
import type { Judgement } from './judge'
import { quoted } from './reasons'
import { specificTerms } from './request-features'

const AREAS_OFFERED = 3

/** What would sharpen a request that is vague or that this repository does not recognise. */
export function sharpeningAdvice({ evidence, ranked, ceiling }: Judgement): string[] {
  const specific = specificTerms(evidence)
  const isVague = specific.length < 2 && !evidence.query.names.some(({ looksLikeCode }) => looksLikeCode)
  if (!isVague && (ceiling === 'HIGH' || evidence.corpus.searched.length === 0)) return []
  const unknown = specific.filter(({ holders, inTitle }) => holders === 0 && inTitle).map(({ word }) => word)
  const folders = ranked.slice(0, 5).map(({ file }) => folderOf(evidence.corpus.files[file]?.path ?? ''))
  const areas = [...new Set(folders)].filter(Boolean).slice(0, AREAS_OFFERED)
  const isSpread = specific.length > 0 && ceiling !== 'LOW' && areas.length > 1 && (ranked[0]?.chance ?? 0) < 0.25
  return [
    isVague && 'Say which screen, command or feature should change, and what it should do afterwards.',
    unknown.length > 0 &&
      ceiling === 'LOW' &&
      `No file here mentions ${quoted(unknown)}. If the code has another word for it, use that; if it is new, name what it builds on.`,
    isSpread && `Several areas fit: ${areas.join(', ')}. Say which one you mean.`,
    (isVague || isSpread || ceiling === 'LOW') && 'Name a file or a function, or quote a label or an error message.',
  ].filter((advice) => typeof advice === 'string')
}
