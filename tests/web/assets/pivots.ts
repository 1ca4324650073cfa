// A text FBX of four joints as Maya and Mixamo write them, with pre-rotations and a pivot.

type Properties = Record<string, number[]>;

const TICKS_PER_SECOND = 46186158000;

const JOINTS: { rest: Properties; end: Properties }[] = [
  {
    rest: { PreRotation: [10, 20, 30], 'Lcl Translation': [0, 100, 0], 'Lcl Rotation': [5, 0, 0] },
    end: { 'Lcl Translation': [60, 35, 10], 'Lcl Rotation': [65, 40, 15] },
  },
  {
    rest: { PreRotation: [0, -40, 15], 'Lcl Translation': [30, 5, 0] },
    end: { 'Lcl Rotation': [70, -45, 20] },
  },
  {
    rest: { PreRotation: [0, 0, 25], RotationPivot: [3, 4, 0], 'Lcl Translation': [25, 0, 5] },
    end: { 'Lcl Rotation': [-30, 10, 80] },
  },
  { rest: { 'Lcl Translation': [20, 0, 0] }, end: {} },
];

function block(heading: string, ...lines: string[]): string[] {
  return [`${heading} {`, ...lines.map((line) => `\t${line}`), '}'];
}

function joint(id: number, properties: Properties): string[] {
  const lines = Object.entries(properties).map(([name, value]) => {
    const type = name.startsWith('Lcl') ? name : 'Vector3D';
    return `P: "${name}", "${type}", "", "A",${value.join()}`;
  });
  return block(
    `Model: ${id}, "Model::joint${id}", "LimbNode"`,
    ...block('Properties70: ', ...lines),
  );
}

function curve(id: number, end: number): string[] {
  return block(
    `AnimationCurve: ${id}, "AnimCurve::", ""`,
    ...block('KeyTime: *2', `a: 0,${TICKS_PER_SECOND}`),
    ...block('KeyValueFloat: *2', `a: 0,${end}`),
  );
}

/** Its clip lasts a second. Its joints are modelled at rest, or as that clip ends. */
export function pivotedFbx(stance: 'rest' | 'end'): string {
  const objects = [
    ...block('AnimationStack: 10, "AnimStack::wave", ""'),
    ...block('AnimationLayer: 11, "AnimLayer::base", ""'),
  ];
  const links = ['C: "OO",11,10'];
  let nextId = 100;
  JOINTS.forEach(({ rest, end }, index) => {
    objects.push(...joint(index + 1, stance === 'end' ? { ...rest, ...end } : rest));
    links.push(`C: "OO",${index + 1},${index}`);
    for (const [property, values] of Object.entries(end)) {
      const owner = nextId++;
      const heading = `AnimationCurveNode: ${owner}, "AnimCurveNode::${property.charAt(4)}", ""`;
      objects.push(...block(heading, ...block('Properties70: ')));
      links.push(`C: "OO",${owner},11`, `C: "OP",${owner},${index + 1}, "${property}"`);
      values.forEach((value, axis) => {
        objects.push(...curve(nextId, value));
        links.push(`C: "OP",${nextId++},${owner}, "d|${'XYZ'.charAt(axis)}"`);
      });
    }
  });
  const units = 'P: "UnitScaleFactor", "double", "Number", "",1';
  return [
    '; FBX 7.4.0 project file',
    ...block('FBXHeaderExtension: ', 'FBXVersion: 7400'),
    ...block('GlobalSettings: ', ...block('Properties70: ', units)),
    ...block('Objects: ', ...objects),
    ...block('Connections: ', ...links),
    '',
  ].join('\n');
}
