import type { ReactNode } from 'react'
import { Select } from '@/components/ui/field'
import type { Repository } from './repository'

export function RepositorySelect({
  repositories,
  value,
  onChange,
}: {
  repositories: Repository[]
  value: string
  onChange: (repositoryId: string) => void
}): ReactNode {
  return (
    <Select aria-label="Repository" value={value} onChange={({ target }) => onChange(target.value)}>
      {repositories.map(({ id, name, branch }) => (
        <option key={id} value={id}>
          {repositories.some((other) => other.id !== id && other.name === name) ? `${name} · ${branch}` : name}
        </option>
      ))}
    </Select>
  )
}
