import { databaseFiles } from '@/lib/drafting/design/schema-files'
import type { Brief } from '@/lib/drafting/request/brief'
import type { RiskArea } from '@/lib/engine/artifacts/research'
import { sentencesOf, shortened } from '@/lib/text/wording'
import type { Snapshot } from '@/lib/repo/snapshot'

const KEEPING =
  /\b(?:is|are|be) (?:stored|saved|recorded|remembered|persisted)\b|(?:^|\b(?:and|that|to) )(?:stores?|records?|remembers?|persists?|keeps? (?:an? )?(?:history|record|track) of) (?!(?:is|are|in|of|to|from)\b)/i
const NOT_IN_A_DATABASE =
  /\b(?:cookies?|local ?storage|browser|cach\w+|memory|redis|s3|disk|files?|folders?|director(?:y|ies)|logs|metrics?|keychain|already|not|never)\b|\bsaved (?:as|to)\b/i

/** A request to keep something new seldom says "migration", but needs one where the repository has a database. */
export function withStoredData(areas: RiskArea[], brief: Brief, near: string, snapshot: Snapshot): RiskArea[] {
  const isKnown = areas.some(({ area, confirmedByEvidence }) => area === 'migrations' && confirmedByEvidence)
  const sentence = brief.prose
    .split('\n')
    .flatMap(sentencesOf)
    .find((text) => KEEPING.test(text) && !NOT_IN_A_DATABASE.test(text))
  const remembered = brief.survey?.flows.find(({ data }) => data && !NOT_IN_A_DATABASE.test(data))?.data
  const said = remembered
    ? `The survey says to remember “${shortened(remembered, 160)}”`
    : sentence && `The request says “${shortened(sentence, 160)}”`
  if (isKnown || !said || brief.kind === 'fix') return areas
  const [database] = databaseFiles(near, snapshot)
  if (!database) return areas
  return [
    ...areas.filter(({ area }) => area !== 'migrations'),
    {
      area: 'migrations',
      confirmedByEvidence: true,
      evidence: `${said}, and ${database} shapes the database.`,
      topic: 'database schema',
      judgement: null,
    },
  ]
}
