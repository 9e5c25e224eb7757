<resources>
  <item name="status" type="id" />
</resources>
