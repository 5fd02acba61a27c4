import type { FileGroup, Located, RankedCommit, RankedFile } from '@/lib/repo/found'
import { folderOf } from '@/lib/text/paths'
import { maskSecrets } from '@/lib/text/secrets'
import type { Judgement } from './judge'
import { quoted, reasonsForCommit, reasonsForFile, tellingTerms } from './reasons'
import { specificTerms } from './request-features'
import { bestOf, largest } from './scores'
import { levelOf } from './verdict'

const AREAS_OFFERED = 3

/** What would sharpen a request that is vague or that this repository does not recognise. */
function sharpeningAdvice({ evidence, ranked, ceiling }: Judgement): string[] {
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

const FILES_PER_GROUP = 5

export function locatedFiles(judgement: Judgement, limit: number): Located {
  const { evidence, ranked, relevantFiles } = judgement
  const { files } = evidence.corpus
  const terms = tellingTerms(evidence)
  const described = new Map<number, RankedFile>()
  const describe = ({ file, chance }: Judgement['ranked'][number]): RankedFile => {
    const { path = '', group = 'source' } = files[file] ?? {}
    const result = described.get(file) ?? {
      path,
      group,
      score: chance,
      relevant: relevantFiles.has(file),
      reasons: reasonsForFile(evidence, terms, file, ranked[0]?.file ?? file),
    }
    described.set(file, result)
    return result
  }
  const bestIn = (group: FileGroup): RankedFile[] =>
    ranked
      .filter(({ file }) => files[file]?.group === group)
      .slice(0, FILES_PER_GROUP)
      .map(describe)
  // A list longer than the candidates goes on in the rough order.
  const candidates = new Set(evidence.candidates)
  const rest = bestOf(evidence.standing, limit - ranked.length, (file) => !candidates.has(file))
  return {
    confidence: levelOf(relevantFiles.size),
    matches: relevantFiles.size,
    files: [...ranked, ...rest.map((file) => ({ file, chance: 0 }))].slice(0, limit).map(describe),
    groups: { source: bestIn('source'), test: bestIn('test'), docs: bestIn('docs'), config: bestIn('config') },
    sharpen: sharpeningAdvice(judgement),
  }
}

/** Relevant commits come first. */
export function rankedCommits({ evidence, relevantCommits, relevantFiles }: Judgement, limit: number): RankedCommit[] {
  const { commitScores } = evidence.history
  const best = largest(commitScores)
  const commits = [...new Set([...relevantCommits, ...bestOf(commitScores, limit)])].slice(0, limit)
  let ceiling = 1
  return commits.map((commit) => {
    const { subject = '', time = 0, changes = [] } = evidence.corpus.messages.summaries[commit] ?? {}
    ceiling = Math.min(ceiling, (commitScores[commit] ?? 0) / best)
    return {
      id: evidence.corpus.commitIds[commit] ?? '',
      subject: maskSecrets(subject),
      date: new Date(Math.min(time * 1000, Date.UTC(9999, 0))).toISOString(),
      files: changes.map(({ path }) => path),
      score: ceiling,
      relevant: relevantCommits.has(commit),
      reasons: reasonsForCommit(evidence, commit, relevantFiles),
    }
  })
}
