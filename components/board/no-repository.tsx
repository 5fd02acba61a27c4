import { FolderGit2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { useWorkspace } from '@/components/shell/use-workspace'
import { ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { paths } from '@/lib/client/paths'
import { roleAllows } from '@/lib/engine/roles'

export function NoRepository(): ReactNode {
  const { slug, role } = useWorkspace()
  const isAdmin = roleAllows(role, 'admin')
  return (
    <EmptyState
      icon={FolderGit2}
      title="No repository yet"
      action={
        isAdmin && (
          <ButtonLink variant="primary" href={paths.settings(slug, 'repositories')}>
            Connect a repository
          </ButtonLink>
        )
      }
    >
      Every plan is checked against your code, so a repository comes first.{!isAdmin && ' Ask an admin to connect one.'}
    </EmptyState>
  )
}
