'use client'

import type { ReactNode } from 'react'
import { shareTestFilesAction } from '@/app/w/[workspace]/settings/repositories/actions'
import { Section } from '@/components/ui/section'
import { Segmented } from '@/components/ui/segmented'
import { SettingRow, SettingRows } from '@/components/ui/setting-row'
import { TOAST_ON_ERROR, useAction } from '@/lib/client/use-action'
import type { Repository } from './repository'

export function TaskSettings({ repository }: { repository: Repository }): ReactNode {
  const set = useAction(shareTestFilesAction)
  const isShared = set.isPending ? set.variables.share : repository.gatePolicy.sharedTests
  return (
    <Section title="Tasks" hint="Plans that have their tasks already stay as they are.">
      <SettingRows>
        <SettingRow
          title="Test files"
          detail={
            isShared
              ? 'Each task adds one named test to its unit’s test file.'
              : 'Each task has a test file of its own, so tasks never collide there.'
          }
        >
          <Segmented
            label="Test files"
            value={isShared ? 'unit' : 'task'}
            options={[
              { value: 'task', label: 'One a task' },
              { value: 'unit', label: 'One a unit' },
            ]}
            onChange={(chosen) => set.mutate({ repositoryId: repository.id, share: chosen === 'unit' }, TOAST_ON_ERROR)}
          />
        </SettingRow>
      </SettingRows>
    </Section>
  )
}
