export const repositoryReads = {}
