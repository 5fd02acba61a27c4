import type { PlanFormat } from '@/lib/engine/import/imported-plan'

/** Where each tool keeps its plans. Null where several do: only the content tells the format. */
const PLACES: [PlanFormat | null, RegExp][] = [
  ['kiro', /(?:^|\/)\.kiro\/specs\/.+\/tasks\.md$/],
  ['openspec', /(?:^|\/)openspec\/changes\/.+\/tasks\.md$/],
  ['speckit', /(?:^|\/)specs\/[^/]+\/tasks\.md$/],
  ['taskmaster', /(?:^|\/)(?:tasks|\.taskmaster)\/tasks\.json$/],
  ['gsd', /(?:^|\/)\.planning\/.+-PLAN\.md$/],
  [null, /(?:^|\/)docs\/plans\/(?!index\.md|readme\.md)[^/]+\.md$/i],
  [null, /^(?:todo|tasks|plan)\.md$/i],
]

/** The paths that are likely to be plans: those that are not archived first, and later names before earlier ones. */
export function likelyPlans(paths: string[]): { path: string; format: PlanFormat | null }[] {
  const isArchived = (path: string): number => Number(/\/(?:archive|milestones)\//.test(path))
  return paths
    .filter((path) => /\.(?:md|json)$/i.test(path) && !/(?:^|\/)(?:node_modules|fixtures)\//.test(path))
    .flatMap((path) => {
      const place = PLACES.find(([, pattern]) => pattern.test(path))
      return place ? { path, format: place[0] } : []
    })
    .reverse()
    .sort((a, b) => isArchived(a.path) - isArchived(b.path))
}
