export const undo = [];
