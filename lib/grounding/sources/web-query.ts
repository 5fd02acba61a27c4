import type { Subject } from '@/lib/engine/gates/subject'
import { absentNames } from '@/lib/grounding/absent-names'
import type { Surroundings } from '@/lib/grounding/check'
import type { PlannedFile } from '@/lib/grounding/claims/planned-files'
import { proseOf } from '@/lib/grounding/queries'
import { externalNames } from './external-names'

const NAMES_IN_QUERY = 4
const CONSIDERED_NAMES = 20

/** The names of outside things, and nothing else of the design or the repository. Null when it names none. */
export async function webQuery(
  subject: Subject,
  surroundings: Surroundings,
  planned: PlannedFile[],
): Promise<string | null> {
  const { known, introduced } = externalNames(proseOf(subject).join('\n'))
  const files = [...planned, ...surroundings.snapshot.files]
  const unfiled = introduced
    .slice(0, CONSIDERED_NAMES)
    .filter((name) => !files.some(({ path }) => path.toLowerCase().includes(name.toLowerCase())))
  const names = [...known, ...(await absentNames(surroundings, unfiled))]
  return names.length > 0 ? `${names.slice(0, NAMES_IN_QUERY).join(' ')} documentation` : null
}
