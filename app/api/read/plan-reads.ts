export const planReads = {}
