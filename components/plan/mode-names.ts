import type { InteractionMode } from '@/lib/engine/plan/plan'

export const MODE_NAMES: Record<InteractionMode, string> = {
  detailed: 'Pause after every check',
  smart: 'Pause when something needs a look',
  autopilot: 'Never pause',
}
