import { useQueryState } from 'nuqs'
import type { ReactNode } from 'react'
import { chooseImportTagAction } from '@/app/w/[workspace]/import/actions'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Field, Select } from '@/components/ui/field'
import { useAction } from '@/lib/client/use-action'

export function ChooseTag({ importId, all, chosen }: { importId: string; all: string[]; chosen: string }): ReactNode {
  const [, showImport] = useQueryState('id', { history: 'push' })
  const { slug: workspace } = useWorkspace()
  const choose = useAction(chooseImportTagAction)
  return (
    <Field
      label="Tag"
      hint={`This file has ${all.length} tags. Each is a plan of its own.`}
      error={choose.error?.message}
    >
      {(control) => (
        <Select
          {...control}
          value={choose.isPending ? choose.variables.tag : chosen}
          onChange={({ target }) =>
            choose.mutate({ workspace, importId, tag: target.value }, { onSuccess: ({ id }) => void showImport(id) })
          }
        >
          {all.map((tag) => (
            <option key={tag} value={tag}>
              {tag}
            </option>
          ))}
        </Select>
      )}
    </Field>
  )
}
