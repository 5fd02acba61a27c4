'use client'

import { useState, type ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { proveSigningKeyAction, setCommitterAction } from '@/app/w/[workspace]/settings/repositories/actions'
import { Button } from '@/components/ui/button'
import { CopyButton } from '@/components/ui/copy-button'
import { Dialog, DialogActions } from '@/components/ui/dialog'
import { Field, Input, Textarea } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { Notice } from '@/components/ui/notice'
import { Section } from '@/components/ui/section'
import { SettingRow, SettingRows } from '@/components/ui/setting-row'
import { useAction } from '@/lib/client/use-action'

interface Props {
  repositoryId: string
  commits: ReadOutput<'repositorySettings'>['commits']
}

function CommitterDialog({ repositoryId, commits, onClose }: Props & { onClose: () => void }): ReactNode {
  const [name, setName] = useState(commits.name ?? '')
  const [email, setEmail] = useState(commits.isDefaultEmail ? '' : commits.email)
  const save = useAction(setCommitterAction)
  return (
    <Dialog
      title="Change the committer"
      description="Everyone who can read the repository will see this address."
      onClose={onClose}
    >
      <Form className="space-y-4" onSubmit={() => save.mutate({ repositoryId, name, email }, { onSuccess: onClose })}>
        <Field label="Email address" hint="A verified address of the host’s account that has the signing key.">
          {(control) => (
            <Input {...control} inputMode="email" value={email} onChange={({ target }) => setEmail(target.value)} />
          )}
        </Field>
        <Field label="Name" hint="Only if the host checks it. Left empty, the author is whoever publishes.">
          {(control) => <Input {...control} value={name} onChange={({ target }) => setName(target.value)} />}
        </Field>
        {save.error && <Notice tone="bad">{save.error.message}</Notice>}
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={save.isPending}>
            Save
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  )
}

function ProofDialog({ repositoryId, onClose }: { repositoryId: string; onClose: () => void }): ReactNode {
  const [token, setToken] = useState('')
  const prove = useAction(proveSigningKeyAction)
  const signature = prove.data?.signature
  return (
    <Dialog
      title="Verify the key on Gitea"
      description="Add the key to the account on Gitea and choose Verify beside it. Its token lasts about a minute."
      onClose={onClose}
    >
      <Form className="space-y-4" onSubmit={() => prove.mutate({ repositoryId, token })}>
        <Field label="Gitea’s token" error={prove.error?.message}>
          {(control) => (
            <Input
              {...control}
              required
              autoComplete="off"
              className="font-mono"
              value={token}
              onChange={({ target }) => {
                setToken(target.value)
                prove.reset()
              }}
            />
          )}
        </Field>
        {signature && (
          <Field label="Signature" hint="Paste it into Gitea’s form.">
            {(control) => <Textarea {...control} readOnly className="font-mono text-xs" value={signature} />}
          </Field>
        )}
        <DialogActions>
          <Button onClick={onClose}>Close</Button>
          {signature ? (
            <CopyButton text={signature}>Copy signature</CopyButton>
          ) : (
            <Button type="submit" variant="primary" busy={prove.isPending}>
              Sign the token
            </Button>
          )}
        </DialogActions>
      </Form>
    </Dialog>
  )
}

export function CommitSettings({ repositoryId, commits }: Props): ReactNode {
  const [open, setOpen] = useState<'committer' | 'proof' | null>(null)
  const close = (): void => setOpen(null)
  return (
    <Section
      title="Published commits"
      hint="If the host checks signatures or addresses, add the signing key to an account there, and commit under its address."
    >
      <SettingRows>
        <SettingRow title="Committer" detail={`${commits.name ?? 'Groundplan'} <${commits.email}>`}>
          <Button size="sm" onClick={() => setOpen('committer')}>
            Change committer
          </Button>
        </SettingRow>
        <SettingRow title="Signing key" detail={<span className="font-mono wrap-anywhere">{commits.signingKey}</span>}>
          <Button size="sm" onClick={() => setOpen('proof')}>
            Verify on Gitea
          </Button>
          <CopyButton size="sm" text={commits.signingKey}>
            Copy signing key
          </CopyButton>
        </SettingRow>
      </SettingRows>
      {open === 'committer' && <CommitterDialog repositoryId={repositoryId} commits={commits} onClose={close} />}
      {open === 'proof' && <ProofDialog repositoryId={repositoryId} onClose={close} />}
    </Section>
  )
}
