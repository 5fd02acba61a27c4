import { Upload } from 'lucide-react'
import { useQueryState } from 'nuqs'
import { useRef, type ReactNode } from 'react'
import { startImportAction } from '@/app/w/[workspace]/import/actions'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { RepositorySelect } from '@/components/repositories/repository-select'
import { useWorkspace } from '@/components/shell/use-workspace'
import { TargetChoice, useChosenTarget } from '@/components/target/target-choice'
import { Button } from '@/components/ui/button'
import { Field, submitOnModifiedEnter, Textarea } from '@/components/ui/field'
import { useAction } from '@/lib/client/use-action'
import { useKeptText, useResendableText } from '@/lib/client/use-kept-text'
import { useLoaded } from '@/lib/client/use-read'
import { checkFileSize } from '@/lib/engine/import/imported-plan'
import { FoundPlans } from './found-plans'

type Source = { pasted: string } | { file: File } | { path: string }

async function contentOf(source: Source): Promise<{ name: string | null; text: string | null }> {
  if ('path' in source) return { name: source.path, text: null }
  checkFileSize(new Blob(['file' in source ? source.file : source.pasted]).size)
  if ('pasted' in source) return { name: null, text: source.pasted }
  // The decoder's tables are large, and only an upload needs them.
  const { planFileText } = await import('@/lib/formats/plan-file-text')
  return { name: source.file.name, text: planFileText(new Uint8Array(await source.file.arrayBuffer())) }
}

export function ChoosePlan(): ReactNode {
  const [, showImport] = useQueryState('id', { history: 'push' })
  const { slug: workspace, me } = useWorkspace()
  const hydrated = useHydrated()
  const repositories = useLoaded('repositories', { workspace })
  const [text, setText, markSent] = useResendableText(`import:${me.id}:${workspace}`)
  const [chosenId, setChosenId] = useKeptText(`choice:${workspace}:import-repository`)
  const picker = useRef<HTMLInputElement>(null)
  const repository = repositories.find(({ id }) => id === chosenId) ?? repositories[0]
  const repositoryId = repository?.id ?? ''
  const [planTarget, setPlanTarget] = useChosenTarget('import', repositoryId)
  const start = useAction(async (source: Source) =>
    startImportAction({ repositoryId, ...planTarget, ...(await contentOf(source)) }),
  )
  const audit = (source: Source): void =>
    start.mutate(source, {
      onSuccess({ id }) {
        if ('pasted' in source) markSent(source.pasted)
        void showImport(id)
      },
    })

  return (
    <div className="mx-auto w-full max-w-3xl space-y-8 px-4 py-8">
      <form
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault()
          audit({ pasted: text })
        }}
        onDragOver={(event) => {
          if (event.dataTransfer.types.includes('Files')) event.preventDefault()
        }}
        onDrop={(event) => {
          const [file] = event.dataTransfer.files
          if (!file) return
          event.preventDefault()
          audit({ file })
        }}
      >
        <Field
          label="Paste a plan, or drop its file here"
          hint="Any plan in Markdown, such as one from Claude Code, Cursor, Codex, Spec Kit or Kiro, or Task Master’s tasks.json. You see its tasks and what is wrong with it before it joins the board."
          error={start.error?.message}
        >
          {(control) => (
            <Textarea
              {...control}
              autoFocus
              spellCheck={false}
              className="max-h-80 min-h-40 font-mono text-xs"
              placeholder="- [ ] T001 Update the retry limit in src/export/retry.ts"
              readOnly={!hydrated}
              value={text}
              onChange={({ target }) => setText(target.value)}
              onKeyDown={submitOnModifiedEnter}
            />
          )}
        </Field>
        <div className="flex flex-wrap gap-2">
          <RepositorySelect repositories={repositories} value={repositoryId} onChange={setChosenId} />
          {repository && <TargetChoice repository={repository} value={planTarget} onChange={setPlanTarget} />}
          <input
            ref={picker}
            type="file"
            hidden
            accept=".md,.markdown,.json,.txt"
            onChange={({ target }) => {
              const file = target.files?.[0]
              if (file) audit({ file })
              // The same file may be chosen again once it is mended.
              target.value = ''
            }}
          />
          <Button className="ml-auto" icon={Upload} disabled={!hydrated} onClick={() => picker.current?.click()}>
            Upload a file
          </Button>
          <Button type="submit" variant="primary" disabled={!hydrated} busy={start.isPending}>
            Check the plan
          </Button>
        </div>
      </form>
      <FoundPlans
        key={repositoryId}
        repositoryId={repositoryId}
        targetBranch={planTarget.targetBranch}
        onChoose={(path) => audit({ path })}
      />
    </div>
  )
}
