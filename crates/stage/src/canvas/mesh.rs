//! Turns a canvas's shapes into one mesh.

use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::mesh::{Indices, MeshVertexBufferLayoutRef, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, CompareFunction, RenderPipelineDescriptor, SpecializedMeshPipelineError,
};
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin};

use super::Canvas;
use crate::Drawing;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<Ink>::default())
        .add_systems(Startup, keep_assets)
        .add_systems(Update, present_shapes.in_set(Drawing::Present));
}

/// A material that only shows the corners' colours, which is what Bevy's default shader does. A
/// software renderer pays for every line of `ColorMaterial`'s, at every pixel.
#[derive(Asset, AsBindGroup, Clone, TypePath)]
struct Ink {}

impl Material2d for Ink {
    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        // Nothing here writes depth, so there is none to test.
        if let Some(depth) = &mut pipeline.depth_stencil {
            depth.depth_compare = Some(CompareFunction::Always);
        }
        Ok(())
    }
}

/// The assets that outlast every canvas.
#[derive(Resource)]
struct Kept {
    ink: Handle<Ink>,
    /// Bevy frees its vertex buffers when their last mesh goes, and without this one would make
    /// them anew each frame.
    _placeholder: Handle<Mesh>,
}

fn keep_assets(
    mut meshes: ResMut<Assets<Mesh>>,
    mut inks: ResMut<Assets<Ink>>,
    mut commands: Commands,
) {
    let mut nothing = Triangles::default();
    nothing.clear();
    commands.insert_resource(Kept {
        ink: inks.add(Ink {}),
        _placeholder: meshes.add(nothing.to_mesh()),
    });
}

/// Triangles with a colour at each corner.
#[derive(Default)]
pub(super) struct Triangles {
    positions: Vec<[f32; 3]>,
    colours: Vec<[f32; 4]>,
    indices: Vec<[u32; 3]>,
}

impl Triangles {
    /// Leaves one triangle of no size, since the renderer cannot store an empty mesh.
    pub(super) fn clear(&mut self) {
        self.positions.clear();
        self.colours.clear();
        self.indices.clear();
        self.corners([Vec2::ZERO], LinearRgba::NONE);
        self.indices.push([0; 3]);
    }

    pub(super) fn next_index(&self) -> u32 {
        self.positions.len() as u32
    }

    pub(super) fn corners(&mut self, places: impl IntoIterator<Item = Vec2>, colour: LinearRgba) {
        let places = places.into_iter().map(|at| [at.x, at.y, 0.0]);
        self.positions.extend(places);
        self.colours
            .resize(self.positions.len(), colour.to_f32_array());
    }

    /// Fills the convex loop of `count` corners from `first`.
    pub(super) fn fan(&mut self, first: u32, count: u32) {
        let triangles = (first + 2..first + count).map(|last| [first, last - 1, last]);
        self.indices.extend(triangles);
    }

    /// Fills the band between two loops of `count` corners.
    pub(super) fn band(&mut self, inner: u32, outer: u32, count: u32) {
        let to = |from: u32| if from + 1 == count { 0 } else { from + 1 };
        self.indices
            .extend((0..count).map(|at| [inner + at, outer + at, outer + to(at)]));
        self.indices
            .extend((0..count).map(|at| [inner + at, outer + to(at), inner + to(at)]));
    }

    fn to_mesh(&self) -> Mesh {
        Mesh::new(
            PrimitiveTopology::TriangleList,
            RenderAssetUsages::RENDER_WORLD,
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions.clone())
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours.clone())
        .with_inserted_indices(Indices::U32(self.indices.as_flattened().into()))
    }
}

fn present_shapes(
    canvases: Query<(Entity, &Canvas, Option<&Mesh2d>)>,
    mut meshes: ResMut<Assets<Mesh>>,
    kept: Res<Kept>,
    mut commands: Commands,
) -> Result {
    for (entity, canvas, mesh) in &canvases {
        // A canvas that was spawned this frame has not been wiped yet.
        if canvas.triangles.indices.is_empty() {
            continue;
        }
        let drawn = canvas.triangles.to_mesh();
        if let Some(mesh) = mesh {
            meshes.insert(mesh, drawn)?;
        } else {
            let parts = (
                Mesh2d(meshes.add(drawn)),
                MeshMaterial2d(kept.ink.clone()),
                NoFrustumCulling,
            );
            commands.entity(entity).try_insert(parts);
        }
    }
    Ok(())
}
