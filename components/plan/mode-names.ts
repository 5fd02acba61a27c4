import type { InteractionMode } from '@/lib/engine/plan/plan'

export const MODE_NAMES: Record<InteractionMode, string> = {
  detailed: 'Detailed: pause after every gate',
  smart: 'Smart: pause when it matters',
  autopilot: 'Autopilot: never pause after a gate',
}
