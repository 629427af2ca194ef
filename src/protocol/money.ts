export const toKopecks = (roubles: number): number => Math.round(roubles * 100);

export const toRoubles = (kopecks: number): number => kopecks / 100;
