import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import type { Contradiction } from '@/lib/engine/gates/review'
import type { CheckedUnit } from '@/lib/engine/gates/subject'
import { foldersInWords } from '@/lib/engine/target/target'
import type { PlannedFile } from '@/lib/grounding/claims/planned-files'
import { coveredBy } from '@/lib/grounding/claims/path-tree'
import type { Snapshot } from '@/lib/repo/snapshot'
import { liesIn } from '@/lib/text/paths'

/** The design's paths that reach outside the folders which the plan keeps to, and those folders that are gone. */
export function folderContradictions(
  units: CheckedUnit[],
  planned: PlannedFile[],
  snapshot: Snapshot,
): Contradiction[] {
  const { folders, files } = snapshot
  const strays = planned.filter(({ path }) => !liesIn(folders, path))
  const outside = units.flatMap((unit) =>
    unit.files.flatMap((file): Contradiction[] => {
      const claimed = readClaimedPath(file.path)
      const covers = coveredBy(claimed)
      if (!strays.some((stray) => stray.unit === unit && covers(stray.path))) return []
      const message = `It is outside ${foldersInWords(folders)}, which this plan keeps to. Remove it, or add its folder to the plan.`
      const fix = { label: 'Remove it', remove: file, add: [] }
      return [{ kind: 'outside-folders', unitId: unit.id, subject: claimed.path, message, fix }]
    }),
  )
  const gone = folders
    .filter((folder) => !files.some(({ path }) => liesIn([folder], path)))
    .map((folder): Contradiction => {
      const message = 'This plan keeps to that folder, but the repository no longer has it. Change the plan’s folders.'
      return { kind: 'missing-folder', unitId: null, subject: `${folder}/`, message, fix: null }
    })
  return [...gone, ...outside]
}
