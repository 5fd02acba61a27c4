'use client'

import { KeyRound } from 'lucide-react'
import type { ReactNode } from 'react'
import { generateDeployKeyAction } from '@/app/w/[workspace]/settings/repositories/actions'
import { useWorkspace } from '@/components/shell/use-workspace'
import { Button } from '@/components/ui/button'
import { Field, Input, Textarea } from '@/components/ui/field'
import { Notice } from '@/components/ui/notice'
import { Segmented } from '@/components/ui/segmented'
import { useAction } from '@/lib/client/use-action'
import type { Refusal } from '@/lib/engine/refusal'
import { credentialKind, type AccessDraft } from './access-draft'
import { CopyRow } from './copy-row'

interface Props {
  draft: AccessDraft
  onChange: (change: Partial<AccessDraft>) => void
}

const VERBATIM = { autoComplete: 'off', autoCapitalize: 'off', spellCheck: false } as const

const KEY_SOURCES = [
  { value: 'generate', label: 'New deploy key' },
  { value: 'paste', label: 'Paste a key' },
] as const

function TokenFields({ draft, onChange, hint }: Props & { hint: string }): ReactNode {
  return (
    <div className="grid gap-4 sm:grid-cols-[2fr_1fr]">
      <Field label="Access token" hint={hint}>
        {(control) => (
          <Input
            {...control}
            type="password"
            autoComplete="new-password"
            value={draft.token}
            onChange={(event) => onChange({ token: event.target.value })}
          />
        )}
      </Field>
      <Field label="User name" hint="If your host asks for one.">
        {(control) => (
          <Input
            {...control}
            {...VERBATIM}
            value={draft.username}
            onChange={(event) => onChange({ username: event.target.value })}
          />
        )}
      </Field>
    </div>
  )
}

function DeployKey({ draft, onChange }: Props): ReactNode {
  const { slug } = useWorkspace()
  const generate = useAction(generateDeployKeyAction)
  if (draft.deployKey) {
    return (
      <CopyRow
        label="Public key"
        value={draft.deployKey.publicKey}
        hint="Add it to the repository on its host as a deploy key (on Azure DevOps, to an account’s SSH keys), then go on here. Allow it to write if you will publish plans."
      />
    )
  }
  return (
    <div className="space-y-1.5">
      <Button
        icon={KeyRound}
        busy={generate.isPending}
        onClick={() => generate.mutate({ workspace: slug }, { onSuccess: (deployKey) => onChange({ deployKey }) })}
      >
        Generate a deploy key
      </Button>
      <p className="text-xs text-muted">You give the host its public half. The private half is never shown.</p>
      {generate.error && <Notice tone="bad">{generate.error.message}</Notice>}
    </div>
  )
}

function KeyFields({ draft, onChange }: Props): ReactNode {
  return (
    <div className="space-y-3">
      <Segmented
        label="Where the key comes from"
        value={draft.keySource}
        options={KEY_SOURCES}
        onChange={(keySource) => onChange({ keySource })}
      />
      {draft.keySource === 'generate' ? (
        <DeployKey draft={draft} onChange={onChange} />
      ) : (
        <Field label="Private key" hint="Without a passphrase. It is stored encrypted and never shown again.">
          {(control) => (
            <Textarea
              {...control}
              {...VERBATIM}
              className="font-mono"
              placeholder="-----BEGIN OPENSSH PRIVATE KEY-----"
              value={draft.privateKey}
              onChange={(event) => onChange({ privateKey: event.target.value })}
            />
          )}
        </Field>
      )}
    </div>
  )
}

/** An address, the credential that its kind takes, and what the server said of them. */
export function AccessFields({
  draft,
  onChange,
  refusal,
  tokenHint = 'To read a private repository, or to publish plans, which takes write access. It is stored encrypted.',
}: Props & { refusal: Refusal | undefined; tokenHint?: string }): ReactNode {
  const kind = credentialKind(draft.location)
  return (
    <>
      <Field
        label="Repository URL or folder"
        hint="An https or ssh clone URL, or the full path of a folder on the server."
        error={refusal?.field === 'location' ? refusal.message : null}
      >
        {(control) => (
          <Input
            {...control}
            {...VERBATIM}
            className="font-mono"
            placeholder="https://github.com/team/project.git"
            value={draft.location}
            onChange={(event) => onChange({ location: event.target.value })}
          />
        )}
      </Field>
      {kind === 'token' && <TokenFields draft={draft} onChange={onChange} hint={tokenHint} />}
      {kind === 'key' && <KeyFields draft={draft} onChange={onChange} />}
      {refusal && refusal.field !== 'location' && <Notice tone="bad">{refusal.message}</Notice>}
    </>
  )
}
