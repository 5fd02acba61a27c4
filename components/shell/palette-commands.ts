import { createContext, use, useEffect, type ReactNode } from 'react'

export interface PaletteCommand {
  id: string
  label: string
  hint?: string
  /** A line under the label. */
  detail?: ReactNode
  run: () => void
  /** Shown whatever is typed. Other commands show when their label or hint matches it. */
  always?: true
}

export type CommandSource = (typed: string) => PaletteCommand[]

/** The palette asks these for their commands at each keystroke. */
export const CommandSources = createContext<Set<CommandSource> | null>(null)

/** Offers commands in the palette for as long as the component is on the page. */
export function usePaletteCommands(source: CommandSource): void {
  const sources = use(CommandSources)
  useEffect(() => {
    sources?.add(source)
    return () => void sources?.delete(source)
  }, [sources, source])
}
