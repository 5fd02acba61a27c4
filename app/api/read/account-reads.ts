export const accountReads = {}
