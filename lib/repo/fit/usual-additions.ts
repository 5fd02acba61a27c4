import type { Corpus } from '@/lib/repo/index/corpus'
import type { Judgement } from '@/lib/repo/rank/judge'
import { largest, shareOf } from '@/lib/repo/rank/scores'
import type { UsualAddition } from '@/lib/repo/snapshot'
import { isTestPath } from '@/lib/repo/files/classify'
import { type Addition, additionsByShape, shapesOf } from './additions'
import { likeChanges } from './observe-design'
import type { Anchor } from './ties'

const FEWEST_ADDITIONS = 3
const FEWEST_SHARED = 2
const USUAL_SHARE = 0.3
const MOST_COMMITS_EACH = 2.5

/** Such as migrations and release notes: each change adds its own, and leaves the earlier ones alone. */
function isWrittenOnce({ numberOfPath, timeline }: Corpus, additions: readonly Addition[]): boolean {
  const churn = additions.map(({ path }) => timeline.commitsOfFile[numberOfPath.get(path) ?? -1]?.length ?? 1)
  return additions.length >= FEWEST_ADDITIONS && churn.reduce((a, b) => a + b) / churn.length <= MOST_COMMITS_EACH
}

/** The kinds of new file that past changes like this design came with, and that it lacks. Likeliest first. */
export function usualAdditions(judgement: Judgement, anchors: readonly Anchor[]): UsualAddition[] {
  const { corpus, history } = judgement.evidence
  const bestScore = largest(history.commitScores)
  const alike = likeChanges(judgement, anchors)
  const weightOf = (commit: number): number =>
    (alike.get(commit) ?? 0) * (0.2 + shareOf(history.commitScores[commit] ?? 0, bestScore)) ** 2
  const total = [...alike.keys()].reduce((sum, commit) => sum + weightOf(commit), 0)
  const planned = new Set(anchors.filter(({ file }) => file < 0).flatMap(({ path }) => shapesOf(path)))
  return [...additionsByShape(corpus)]
    .flatMap(([shape, additions]) => {
      const shared = additions.filter(({ commit }) => alike.has(commit))
      const weight = shared.reduce((sum, { commit }) => sum + weightOf(commit), 0)
      const [closest] = shared.toSorted((a, b) => weightOf(b.commit) - weightOf(a.commit))
      if (!closest || shared.length < FEWEST_SHARED || weight < USUAL_SHARE * total || planned.has(shape)) return []
      if (isTestPath(closest.path) || !isWrittenOnce(corpus, additions)) return []
      const folder = shape.slice(0, shape.indexOf('*'))
      if (!corpus.files.some(({ path }) => path.startsWith(folder))) return []
      const subject = corpus.messages.summaries[closest.commit]?.subject
      const reason = `${shared.length} earlier changes to these files added one, such as “${subject}”`
      const shareWith = ({ commits }: Anchor): number =>
        shared.filter(({ commit }) => commits.includes(commit)).length / (commits.length + 1)
      const tiedTo = anchors.toSorted((a, b) => shareWith(b) - shareWith(a))[0]?.path ?? null
      return { shape, example: closest.path, chance: weight / total, reason, tiedTo }
    })
    .sort((a, b) => b.chance - a.chance)
}
