import { baseOf, isAside, isCode, nearness } from '@/lib/drafting/paths'
import type { Brief } from '@/lib/drafting/request/brief'
import { phrasesOf } from '@/lib/drafting/request/phrases'
import { symbolsIn } from '@/lib/drafting/request/read-request'
import { code, lowerFirst, sharedCount, stemsOf, withoutStop } from '@/lib/drafting/request/words'
import { isSideCode } from '@/lib/repo/files/classify'
import type { Located, RankedFile, Snapshot } from '@/lib/repo/snapshot'
import { shortPath, type ChosenFile } from './chosen-file'

/** How near the best file's score another must come: less if the two are known to belong together. */
const RIVAL = 0.75
const LINKED_RIVAL = 0.3
const LEAST_CHANCE = 0.1
const MOST_RIVALS = 2
const TARGET_WEIGHT = 8
const EXAMPLE_WEIGHT = 0.1
const ABOUT_EXAMPLES = /\b(?:example|sample|demo|playground|bench|galler|tutorial|vendor|third.party)/i
const TEST_DATA = /(?:^|\/)(?:testdata|fixtures?|__fixtures__)\//
const TRANSLATION = /(?:^|\/)(?:locales?|translations?|i18n|lang)\/.*\.(?:json|ya?ml|po|properties)$/
const ABOUT_WORDING = /\b(?:translat|locali[sz]|locale|i18n|language|label|wording|typo|spelling|rename)/i
const USUAL_SHARE = 0.6
const USUAL_COMMITS = 5

/** The ranked files that a change could be made in. Tests are found from the code that they cover. */
export function candidatesOf(located: Located, { prose, instruction }: Brief): RankedFile[] {
  // Translations hold every word of the interface, and so match requests that are not about them.
  const isBeside = (path: string): boolean =>
    TEST_DATA.test(path) || (TRANSLATION.test(path) && !ABOUT_WORDING.test(prose))
  const usable = [...located.files, ...located.groups.source].filter(
    ({ path, group, score }, index, all) =>
      group !== 'test' && score > 0 && !isBeside(path) && all.findIndex((file) => file.path === path) === index,
  )
  // "Add a date to share links" changes the share links; files about dates are only precedents.
  const target = stemsOf(
    instruction?.verb === 'add' && instruction.rest.startsWith(' to ') ? (phrasesOf(instruction.rest)[0] ?? '') : '',
  )
  const isTarget = ({ path }: RankedFile): boolean => sharedCount(stemsOf(baseOf(path)), target) > 0
  // An example of a feature uses all of its words, but is not where it is made.
  const isExample = ({ path }: RankedFile): boolean => isSideCode(path) && !ABOUT_EXAMPLES.test(prose)
  const weighed = usable.map((file) => ({
    ...file,
    score: file.score * (isTarget(file) ? TARGET_WEIGHT : 1) * (isExample(file) ? EXAMPLE_WEIGHT : 1),
  }))
  const total = weighed.reduce((sum, { score }) => sum + score, 0)
  return weighed
    .map((file) => ({ ...file, score: file.score / Math.max(1, total) }))
    .toSorted((a, b) => b.score - a.score)
}

export function asChosen({ path, reasons }: RankedFile): ChosenFile {
  const said = reasons.slice(0, 2).map((reason) => lowerFirst(withoutStop(reason)))
  const why = `ranks high for the request (${said.join('; ')})`
  return { path, intent: 'modify', role: isCode(path) ? 'core' : 'companion', isFound: true, why }
}

/** The best files that define a name in the request's headline. Each needs the change, and their rivals do not. */
export function definingFiles(candidates: RankedFile[], { title }: Brief, snapshot: Snapshot): ChosenFile[] {
  const top = candidates.slice(0, MOST_RIVALS + 1)
  const definers = top.flatMap(({ path }): ChosenFile[] => {
    const symbol = symbolsIn(title).find((name) => snapshot.definitionsOf(name).some((place) => place.path === path))
    return symbol
      ? [
          {
            path,
            intent: 'modify',
            role: 'core',
            isFound: true,
            why: `defines ${code(symbol)}, which the request names`,
          },
        ]
      : []
  })
  return definers[0]?.path === top[0]?.path ? definers : []
}

/** The best file and its close rivals. */
export function locatedFiles(candidates: RankedFile[], snapshot: Snapshot): ChosenFile[] {
  const [best, ...rest] = candidates
  const others = rest.filter(({ score }) => score >= LEAST_CHANCE)
  if (!best) return []
  const rivals = others
    .filter(({ path, group }) => group === best.group && isAside(path) === isAside(best.path))
    .filter(({ path, score }) => score >= best.score * (areLinked(path, best.path, snapshot) ? LINKED_RIVAL : RIVAL))
    .slice(0, MOST_RIVALS)
  return [asChosen(best), ...rivals.map((rival) => ({ ...asChosen(rival), isCandidate: true }))]
}

function areLinked(path: string, other: string, snapshot: Snapshot): boolean {
  return (
    snapshot.importsOf(path).includes(other) ||
    snapshot.importsOf(other).includes(path) ||
    (baseOf(path) === baseOf(other) && nearness(path, other) === path.split('/').length - 1) ||
    snapshot.changedWith(other).some((each) => each.path === path && each.share >= 0.2 && each.commits >= 3)
  )
}

/** Files that have changed in most of the commits that changed this one. */
export function usualCompanions(path: string, snapshot: Snapshot): ChosenFile[] {
  return snapshot
    .changedWith(path)
    .filter(({ path: other, share, commits }) => {
      const file = snapshot.file(other)
      const isOwnPair = baseOf(other) === baseOf(path) || snapshot.churn(other) <= commits * 3
      return (
        file?.searchable && file.group === 'source' && isOwnPair && share >= USUAL_SHARE && commits >= USUAL_COMMITS
      )
    })
    .slice(0, 1)
    .map(({ path: other, commits }) => ({
      path: other,
      intent: 'modify',
      role: 'companion',
      isFound: true,
      isCandidate: true,
      why: `changed with ${shortPath(path)} in ${commits} of that file’s ${snapshot.churn(path)} commits`,
    }))
}
