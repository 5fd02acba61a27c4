import { Command } from 'cmdk'
import { Dialog } from 'radix-ui'
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react'
import { useFoundPlans } from '@/components/search/use-found-plans'
import type { CommandSource, PaletteCommand } from './palette-commands'
import { useShellCommands } from './use-shell-commands'

/** Every typed word must be in the label or the hint. Letters merely in order would let Enter run a surprise. */
export function matchCommands(commands: PaletteCommand[], typed: string): PaletteCommand[] {
  const words = typed.toLowerCase().split(/\s+/)
  return commands.filter(({ label, hint = '', always }) => {
    const text = `${label} ${hint}`.toLowerCase()
    return always ?? words.every((word) => text.includes(word))
  })
}

/** Parts of a page choose their ids apart, and two rows with one key would leave a ghost that Enter runs. */
function valueOf(heading: string, { id, label }: Pick<PaletteCommand, 'id' | 'label'>): string {
  return `${heading} ${id} ${label}`
}

export function usePaletteShortcut(toggle: () => void): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (!(event.metaKey || event.ctrlKey) || event.altKey || event.shiftKey || event.key.toLowerCase() !== 'k') return
    event.preventDefault()
    toggle()
  })
  useEffect(() => {
    document.addEventListener('keydown', onKey)
    return () => document.removeEventListener('keydown', onKey)
  }, [])
}

export function Palette({ sources, onClose }: { sources: Set<CommandSource>; onClose: () => void }): ReactNode {
  const [typed, setTyped] = useState('')
  const [opener] = useState(() => document.activeElement)
  const [chosen, setChosen] = useState('')
  const found = useFoundPlans(typed)
  const groups = Object.entries({
    'On this page': [...sources].flatMap((source) => source(typed)),
    ...useShellCommands(),
    // Last, so that their late arrival never changes what Enter runs.
    Plans: found.commands,
  })
    .map(([heading, commands]) => ({ heading, commands: matchCommands(commands, typed) }))
    .filter(({ commands }) => commands.length > 0)
  const values = groups.flatMap(({ heading, commands }) => commands.map((command) => valueOf(heading, command)))
  const status = found.status ?? (groups.length === 0 ? 'No plan or command matches. Try fewer words.' : null)

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-50 bg-scrim" />
        <Dialog.Content
          aria-describedby={undefined}
          onCloseAutoFocus={() => {
            // Back to where the person was, unless the command has put the focus somewhere.
            if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus()
          }}
          className="fixed top-[12vh] left-1/2 z-50 w-[calc(100%-2rem)] max-w-xl -translate-x-1/2 overflow-hidden rounded-xl border bg-raised shadow-pop"
        >
          <Dialog.Title className="sr-only">Commands</Dialog.Title>
          <Command
            label="Command"
            shouldFilter={false}
            vimBindings={false}
            loop
            value={values.includes(chosen) ? chosen : (values[0] ?? '')}
            onValueChange={setChosen}
          >
            <Command.Input
              value={typed}
              onValueChange={setTyped}
              placeholder="Search plans, or type a command…"
              className="h-12 w-full border-b px-4 text-base outline-none placeholder:text-muted"
            />
            <Command.List label="Commands" className="max-h-[min(26rem,60vh)] scroll-py-8 overflow-y-auto p-1.5">
              {groups.map(({ heading, commands }) => (
                <Command.Group key={heading} heading={<p className="px-2.5 pt-2 pb-1 text-xs text-muted">{heading}</p>}>
                  {commands.map(({ id, label, hint, detail, run }) => (
                    <Command.Item
                      key={valueOf(heading, { id, label })}
                      value={valueOf(heading, { id, label })}
                      onSelect={() => {
                        onClose()
                        run()
                      }}
                      className="cursor-pointer rounded-md px-2.5 py-2 data-[selected=true]:bg-hover"
                    >
                      <div className="flex items-center gap-3">
                        <span className="truncate">{label}</span>
                        {hint && <span className="ml-auto max-w-1/2 shrink-0 truncate text-xs text-muted">{hint}</span>}
                      </div>
                      {detail}
                    </Command.Item>
                  ))}
                </Command.Group>
              ))}
            </Command.List>
            <p role="status" className="px-4 pb-3 text-muted empty:hidden">
              {status}
            </p>
          </Command>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  )
}
