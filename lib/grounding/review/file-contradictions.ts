import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import type { UnitFile } from '@/lib/engine/artifacts/design'
import type { Contradiction } from '@/lib/engine/gates/review'
import type { PlannedFile } from '@/lib/grounding/claims/planned-files'
import { hasGeneratedName, languageOf } from '@/lib/repo/files/language'
import { saysItIsGenerated } from '@/lib/repo/files/searchable'
import type { Snapshot } from '@/lib/repo/snapshot'
import { folderOf, nameOf } from '@/lib/text/paths'
import { countOf, listOf } from '@/lib/text/wording'

const NAMED_IMPORTERS = 3
const MOST_ADDED = 20
const MOST_READ = 20
/** A generator names its input in the first lines that it writes. */
const HEAD_CHARACTERS = 500
/** Numbered or dated, in a folder of migrations: those beside it with plain names are the tool's own code. */
const MIGRATION =
  /(?:^|\/)(?:migrations?|migrate|(?:alembic|migrations)\/versions)\/(?:[^/]+\/)*(?:[Vv]?\d|[\da-f]{12}_)[^/]*(?:\/[^/]+)?$/i
const LOCK_FILE = /lock|shrinkwrap|go\.sum$/

const typedAs = ({ unit, path, intent }: PlannedFile): UnitFile | null =>
  unit.files.find((file) => file.intent === intent && readClaimedPath(file.path).path === path) ?? null

function removal(file: PlannedFile): Contradiction['fix'] {
  const remove = typedAs(file)
  return remove && { label: 'Remove it', remove, add: [] }
}

function stillImported(file: PlannedFile, planned: PlannedFile[], snapshot: Snapshot): Contradiction[] {
  const { path, unit } = file
  const isPlanned = (other: string): boolean => planned.some((each) => each.path === other)
  // Go imports a folder, which stays for as long as one of its files does.
  const keepsPackage = ({ path: other, group }: Snapshot['files'][number]): boolean =>
    group === 'source' &&
    folderOf(other) === folderOf(path) &&
    !planned.some((each) => each.path === other && each.intent === 'delete')
  if (languageOf(path) === 'go' && snapshot.files.some(keepsPackage)) return []
  const importers = snapshot.importersOf(path).filter((other) => !isPlanned(other))
  if (importers.length === 0) return []
  const more = importers.length - NAMED_IMPORTERS
  const named = listOf([...importers.slice(0, NAMED_IMPORTERS), ...(more > 0 ? [countOf(more, 'other file')] : [])])
  const add = importers.map((other): UnitFile => ({ path: other, intent: 'modify' }))
  return [
    {
      kind: 'still-imported',
      unitId: unit.id,
      subject: path,
      message: `It is deleted, but is imported by ${named}, which the plan does not change.`,
      fix:
        add.length > MOST_ADDED
          ? removal(file)
          : { label: `Add ${countOf(add.length, 'importer')}`, remove: null, add },
    },
  ]
}

/** The import graph leaves out the generated files of a Go package. */
async function imports(importer: string, generated: string, snapshot: Snapshot): Promise<boolean> {
  if (languageOf(importer) !== 'go') return snapshot.importersOf(generated).includes(importer)
  return (await snapshot.read(importer))?.includes(`/${folderOf(generated)}"`) ?? false
}

async function isEditedOutput({ path }: PlannedFile, planned: PlannedFile[], snapshot: Snapshot): Promise<boolean> {
  if (LOCK_FILE.test(path)) return false
  const text = (await snapshot.read(path)) ?? ''
  if (!hasGeneratedName(path) && !saysItIsGenerated(text)) return false
  // Listed beside what it is made from, it is meant to be generated again.
  const others = planned.map((file) => file.path).filter((other) => snapshot.file(other)?.searchable)
  const head = new Set(text.slice(0, HEAD_CHARACTERS).split(/[^\w.-]+/))
  if (others.some((other) => head.has(nameOf(other)))) return false
  const companions = snapshot.changedWith(path).filter(({ commits, share }) => commits >= 2 && share >= 0.25)
  // Its callers change with it too, but it is not made from them.
  for (const { path: other } of companions.filter((each) => others.includes(each.path))) {
    if (!(await imports(other, path, snapshot))) return false
  }
  return true
}

/** Deleting what is still imported, and editing an old migration or a generated file. */
export async function fileContradictions(planned: PlannedFile[], snapshot: Snapshot): Promise<Contradiction[]> {
  const created = new Set(planned.filter(({ intent }) => intent === 'create').map(({ path }) => path))
  const existing = planned.filter(({ exists, path }) => exists && !created.has(path))
  const edited = existing.filter(({ intent, named }) => intent === 'modify' && named)
  const about = (file: PlannedFile, kind: Contradiction['kind'], message: string): Contradiction => {
    return { kind, unitId: file.unit.id, subject: file.path, message, fix: removal(file) }
  }
  const found = [
    ...existing.filter(({ intent }) => intent === 'delete').flatMap((file) => stillImported(file, planned, snapshot)),
    ...edited
      .filter(({ path }) => MIGRATION.test(path) && snapshot.file(path)?.group !== 'test')
      .map((file) =>
        about(file, 'old-migration', 'Databases that have run this migration will not see an edit. Add a new one.'),
      ),
  ]
  for (const file of edited.filter(({ path }) => !snapshot.file(path)?.searchable).slice(0, MOST_READ)) {
    if (!(await isEditedOutput(file, planned, snapshot))) continue
    found.push(about(file, 'generated-file', 'It is generated, so an edit would be lost. Change what it is made from.'))
  }
  return found
}
