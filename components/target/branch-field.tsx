import { keepPreviousData } from '@tanstack/react-query'
import { RefreshCw } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { fetchRepositoryAction } from '@/app/w/[workspace]/settings/repositories/actions'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button } from '@/components/ui/button'
import { Field, Input, Select } from '@/components/ui/field'
import { useAction } from '@/lib/client/use-action'
import { useRead } from '@/lib/client/use-read'
import { roleAllows } from '@/lib/engine/roles'

/** From this many on, a list is quicker to search than to read. */
const MANY_BRANCHES = 15

/** One of the branches that the last fetch found. */
export function BranchField({
  repository,
  value,
  onChange,
}: {
  repository: { id: string; branch: string }
  value: string
  onChange: (branch: string) => void
}): ReactNode {
  const { id: repositoryId, branch: own } = repository
  const { slug: workspace, role } = useWorkspace()
  const [typed, setTyped] = useState('')
  const branches = useRead('targetBranches', { repositoryId, typed }, { placeholderData: keepPreviousData })
  const head = useRead('branchHead', { repositoryId, branch: value }).data
  const stored = useRead('repositories', { workspace }).data?.find(({ id }) => id === repositoryId)
  const fetching = useAction(fetchRepositoryAction)
  const found = branches.data ?? []
  const isGone = value !== own && head?.commit === null
  return (
    <Field
      label="Target branch"
      hint="The plan is checked against this branch, and its work counts as merged once it is there."
      error={isGone ? `${value} is no longer in the repository.` : (branches.error ?? fetching.error)?.message}
    >
      {(control) => (
        <div className="flex flex-wrap gap-2">
          {(typed !== '' || found.length >= MANY_BRANCHES) && (
            <Input
              type="search"
              aria-label="Filter the branches"
              placeholder="Filter the branches"
              maxLength={200}
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
          )}
          <Select
            {...control}
            className="flex-1 basis-40"
            value={value}
            onChange={({ target }) => onChange(target.value)}
          >
            {[...new Set([own, value, ...found])].map((name) => (
              <option key={name} value={name}>
                {name === own ? `${name} (the repository’s own)` : name}
              </option>
            ))}
          </Select>
          {roleAllows(role, 'member') && (
            <Button
              icon={RefreshCw}
              busy={fetching.isPending || (stored !== undefined && !['ready', 'failed'].includes(stored.status))}
              onClick={() => fetching.mutate({ repositoryId })}
            >
              Fetch new branches
            </Button>
          )}
        </div>
      )}
    </Field>
  )
}
