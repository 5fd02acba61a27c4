import type { PaletteCommand } from './palette-commands'

/** Every typed word must be in the label or the hint. Letters merely in order would let Enter run a surprise. */
export function matchCommands(commands: PaletteCommand[], typed: string): PaletteCommand[] {
  const words = typed.toLowerCase().split(/\s+/)
  return commands.filter(({ label, hint = '', always }) => {
    const text = `${label} ${hint}`.toLowerCase()
    return always ?? words.every((word) => text.includes(word))
  })
}
