export const companion = [];
