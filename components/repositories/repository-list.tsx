'use client'

import { ArrowRight, Plus, Settings2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { useWorkspace } from '@/components/shell/use-workspace'
import { ButtonLink } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { Section } from '@/components/ui/section'
import { paths } from '@/lib/client/paths'
import { useLoaded } from '@/lib/client/use-read'
import { roleAllows } from '@/lib/engine/roles'
import { ConnectRepository } from './connect-repository'
import { RepositoryCard } from './repository-card'

export function RepositoryList(): ReactNode {
  const { slug: workspace, role } = useWorkspace()
  const repositories = useLoaded('repositories', { workspace })
  if (repositories.length === 0) return <ConnectRepository />

  const isAdmin = roleAllows(role, 'admin')
  const awaitsFirstPlan =
    repositories.some(({ headCommit }) => headCommit !== null) && repositories.every(({ hasPlans }) => !hasPlans)
  return (
    <div className="space-y-4">
      <Section
        title="Repositories"
        hint="Every plan is checked against one of these."
        actions={
          isAdmin && (
            <ButtonLink size="sm" icon={Plus} href={paths.connectRepository(workspace)}>
              Connect a repository
            </ButtonLink>
          )
        }
      >
        {repositories.map((repository) => (
          <RepositoryCard
            key={repository.id}
            repository={repository}
            actions={
              isAdmin && (
                <ButtonLink size="sm" icon={Settings2} href={paths.repository(workspace, repository.id)}>
                  Settings
                </ButtonLink>
              )
            }
          />
        ))}
      </Section>
      {awaitsFirstPlan && roleAllows(role, 'member') && (
        <Notice
          tone="accent"
          title="Ready to plan"
          actions={
            <ButtonLink variant="primary" icon={ArrowRight} href={paths.newPlan(workspace)}>
              Write the first request
            </ButtonLink>
          }
        >
          Describe a change in a sentence or two, and Groundplan drafts the plan from your code.
        </Notice>
      )}
    </div>
  )
}
