/** The bar at the foot of a plan, whatever its next step is. */
export const BAR = 'flex min-h-14 shrink-0 flex-wrap items-center gap-x-4 gap-y-2 border-t bg-sunken px-4 py-2.5'

/** Several buttons are set smaller on a phone, where each further row would cover the plan. */
export const BAR_BUTTONS =
  'ml-auto flex flex-wrap justify-end gap-1.5 sm:gap-2 max-sm:*:not-only:px-2! max-sm:*:not-only:text-xs!'
