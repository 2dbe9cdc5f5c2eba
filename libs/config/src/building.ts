export const buildingSettings = {};
