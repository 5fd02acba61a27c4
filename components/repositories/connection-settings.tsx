'use client'

import { useState, type ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { Button } from '@/components/ui/button'
import { CopyButton } from '@/components/ui/copy-button'
import { Section } from '@/components/ui/section'
import { SettingRow, SettingRows } from '@/components/ui/setting-row'
import { AccessDialog } from './access-dialog'
import { BranchDialog } from './branch-dialog'
import type { Repository } from './repository'

function describeAccess({ kind }: Repository, hasCredential: boolean): string {
  if (kind === 'local') return 'A folder on the server.'
  if (!hasCredential) return `Over ${kind}, without a credential.`
  return `Over ${kind}, with a ${kind === 'ssh' ? 'key' : 'token'} that is stored encrypted.`
}

export function ConnectionSettings({
  repository,
  settings,
}: {
  repository: Repository
  settings: ReadOutput<'repositorySettings'>
}): ReactNode {
  const [changing, setChanging] = useState<'branch' | 'access' | null>(null)
  const { hasCredential, publicKey, hostFingerprint } = settings
  const close = (): void => setChanging(null)
  return (
    <Section title="Connection">
      <SettingRows>
        <SettingRow title="Branch" detail={repository.branch}>
          <Button size="sm" onClick={() => setChanging('branch')}>
            Change branch
          </Button>
        </SettingRow>
        <SettingRow title="Access" detail={describeAccess(repository, hasCredential)}>
          <Button size="sm" onClick={() => setChanging('access')}>
            Change access
          </Button>
        </SettingRow>
        {publicKey && (
          <SettingRow title="Public key" detail={<span className="line-clamp-2 font-mono">{publicKey}</span>}>
            <CopyButton size="sm" text={publicKey}>
              Copy public key
            </CopyButton>
          </SettingRow>
        )}
        {hostFingerprint && (
          <SettingRow title="Pinned host key" detail={<span className="font-mono">{hostFingerprint}</span>} />
        )}
      </SettingRows>
      {changing === 'branch' && <BranchDialog repository={repository} onClose={close} />}
      {changing === 'access' && <AccessDialog repository={repository} hasCredential={hasCredential} onClose={close} />}
    </Section>
  )
}
